/* A net's arithmetic, with vector instructions. kernel.py explains it, and gives the same answers.
 *
 * Sums are unsigned so that they wrap round, as numpy's do, whatever weights a file holds.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>

#define WEIGHT_BITS 12
#define ONE 256
#define LARGEST (8 * ONE - 1)
#define OUTPUTS 2
#define MOST_UNITS 512

/* The compiler makes one version for each kind of processor, and the loader picks among them. */
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif

typedef struct {
    const int16_t *weights;
    Py_ssize_t rows, width;
} Layer;

static inline int32_t clip(uint32_t sum, int32_t least) {
    int32_t unit = (int32_t)sum >> WEIGHT_BITS;
    return unit < least ? least : unit > LARGEST ? LARGEST : unit;
}

static inline void add_row(uint32_t *sums, Layer layer, Py_ssize_t row, int32_t factor) {
    const int16_t *weights = layer.weights + row * layer.width;
    for (Py_ssize_t unit = 0; unit < layer.width; unit++)
        sums[unit] += (uint32_t)(weights[unit] * factor);
}

/* Adds a row for each entry. Returns 0 if the layer has no row for one of them. */
VECTORISED static int add_entries(uint32_t *sums, Layer layer, Py_ssize_t first_row,
                                  const int64_t *entries, Py_ssize_t count) {
    for (Py_ssize_t index = 0; index < count; index++) {
        int64_t row = first_row + (entries[index] >> 16);
        if (row < 0 || row >= layer.rows)
            return 0;
    }
    const int16_t *weights = layer.weights + first_row * layer.width;
    Py_ssize_t index = 0;
    /* Taking four rows at a time saves loading and storing the sums for each. */
    for (; index + 4 <= count; index += 4) {
        const int16_t *rows[4];
        int32_t factors[4];
        for (int each = 0; each < 4; each++) {
            rows[each] = weights + (entries[index + each] >> 16) * layer.width;
            factors[each] = (int16_t)entries[index + each];
        }
        for (Py_ssize_t unit = 0; unit < layer.width; unit++)
            for (int each = 0; each < 4; each++)
                sums[unit] += (uint32_t)(rows[each][unit] * factors[each]);
    }
    for (; index < count; index++)
        add_row(sums, layer, first_row + (entries[index] >> 16), (int16_t)entries[index]);
    return 1;
}

/* Sets `sums` to the layer's biases, plus its other rows times the activated `inputs`. */
VECTORISED static void apply_layer(uint32_t *sums, Layer layer, const uint32_t *inputs) {
    memset(sums, 0, layer.width * sizeof *sums);
    add_row(sums, layer, 0, ONE);
    for (Py_ssize_t row = 1; row < layer.rows; row++) {
        int32_t unit = clip(inputs[row - 1], 0);
        if (unit != 0)
            add_row(sums, layer, row, unit);
    }
}

VECTORISED static int32_t sum_gated(const uint32_t *units, const uint32_t *gate, Py_ssize_t width) {
    uint32_t total = 0;
    for (Py_ssize_t unit = 0; unit < width; unit++)
        total += (uint32_t)(clip(units[unit], 0) * clip(gate[unit], -LARGEST));
    return (int32_t)total;
}

static int append(PyObject *list, int32_t number) {
    PyObject *item = PyLong_FromLong(number);
    int done = item != NULL && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return done;
}

/* Appends the outputs and the preferences to `results`. Returns 0 if that fails. */
static int compute(PyObject *results, Layer position, Layer summary, Layer value, Layer action,
                   const int64_t *position_entries, Py_ssize_t position_size,
                   const Py_buffer *action_entries, const int64_t *ends, Py_ssize_t actions) {
    uint32_t hidden[MOST_UNITS], sums[3 * MOST_UNITS], units[MOST_UNITS], outputs[OUTPUTS];
    const uint32_t *context = sums, *gate = sums + action.width;

    memset(hidden, 0, position.width * sizeof *hidden);
    add_row(hidden, position, 0, ONE);
    if (!add_entries(hidden, position, 1, position_entries, position_size))
        return 0;
    apply_layer(sums, summary, hidden);
    apply_layer(outputs, value, sums + 2 * action.width);
    for (int output = 0; output < OUTPUTS; output++)
        if (!append(results, (int32_t)outputs[output] >> WEIGHT_BITS))
            return 0;

    int64_t start = 0;
    for (Py_ssize_t index = 0; index < actions; start = ends[index++]) {
        if (ends[index] < start || ends[index] > action_entries->len / 8)
            return 0;
        const int64_t *entries = (const int64_t *)action_entries->buf + start;
        memcpy(units, context, action.width * sizeof *units);
        if (!add_entries(units, action, 0, entries, ends[index] - start) ||
            !append(results, sum_gated(units, gate, action.width)))
            return 0;
    }
    return 1;
}

static Layer layer_of(const char *bytes, Py_ssize_t size, Py_ssize_t width) {
    return (Layer){(const int16_t *)bytes, size / 2 / width, width};
}

static int is_width(Py_ssize_t width) { return 1 <= width && width <= MOST_UNITS; }

static PyObject *evaluate(PyObject *module, PyObject *arguments) {
    const char *bytes[4];
    Py_ssize_t sizes[4], position_width, action_width, value_width, position_size, actions;
    Py_buffer position_entries, action_entries, ends;
    if (!PyArg_ParseTuple(arguments, "(y#y#y#y#)(nnn)y*ny*y*n", &bytes[0], &sizes[0], &bytes[1],
                          &sizes[1], &bytes[2], &sizes[2], &bytes[3], &sizes[3], &position_width,
                          &action_width, &value_width, &position_entries, &position_size,
                          &action_entries, &ends, &actions))
        return NULL;

    PyObject *results = PyList_New(0);
    int done = results != NULL && is_width(position_width) && is_width(action_width) &&
               is_width(value_width) && position_size <= position_entries.len / 8 &&
               actions <= ends.len / 8;
    if (done) {
        Layer position = layer_of(bytes[0], sizes[0], position_width);
        Layer summary = layer_of(bytes[1], sizes[1], 2 * action_width + value_width);
        Layer value = layer_of(bytes[2], sizes[2], OUTPUTS);
        Layer action = layer_of(bytes[3], sizes[3], action_width);
        done = position.rows > 0 && summary.rows == position_width + 1 &&
               value.rows == value_width + 1 &&
               compute(results, position, summary, value, action, position_entries.buf,
                       position_size, &action_entries, ends.buf, actions);
    }
    PyBuffer_Release(&position_entries);
    PyBuffer_Release(&action_entries);
    PyBuffer_Release(&ends);
    if (!done) {
        Py_CLEAR(results);
        if (!PyErr_Occurred())
            PyErr_SetString(PyExc_ValueError, "the layers and the inputs do not fit together");
    }
    return results;
}

static PyMethodDef methods[] = {
    {"evaluate", evaluate, METH_VARARGS, "Compute what a net makes of one decision."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "kernel", NULL, 0, methods};

PyMODINIT_FUNC PyInit_kernel(void) { return PyModule_Create(&definition); }
