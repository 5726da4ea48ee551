/* A net's arithmetic, with vector instructions. kernel.py explains it, and gives the same answers.
 *
 * Sums are unsigned so that they wrap round, as numpy's do, whatever weights a file holds.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>

#define WEIGHT_BITS 12
#define VALUE_BITS 16
#define ONE 256
#define LARGEST (8 * ONE - 1)
#define OUTPUTS 2
#define MOST_UNITS 512

/* The compiler makes one version for each kind of processor, and the loader picks among them. */
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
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

static inline const int16_t *row_of(Layer layer, int64_t entry) {
    return layer.weights + (entry >> VALUE_BITS) * layer.width;
}

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define AVX2 __attribute__((target("avx2")))

/* Does as `add_entries` for 16 * `vectors` units, whose sums stay in registers. One instruction
 * multiplies two rows and adds them up, which compilers do not find by themselves. */
AVX2 static inline __attribute__((always_inline)) void
add_block(uint32_t *sums, Layer layer, const int64_t *entries, Py_ssize_t count, int vectors) {
    __m256i low[4] = {0}, high[4] = {0};
    for (Py_ssize_t index = 0; index < count; index += 2) {
        int64_t one = entries[index], other = index + 1 < count ? entries[index + 1] : 0;
        __m256i factors = _mm256_set1_epi32((uint16_t)one | (uint32_t)other << 16);
        const __m256i *first = (const __m256i *)row_of(layer, one);
        const __m256i *second = (const __m256i *)row_of(layer, other);
        for (int at = 0; at < vectors; at++) {
            __m256i a = _mm256_loadu_si256(first + at), b = _mm256_loadu_si256(second + at);
            __m256i lows = _mm256_madd_epi16(_mm256_unpacklo_epi16(a, b), factors);
            __m256i highs = _mm256_madd_epi16(_mm256_unpackhi_epi16(a, b), factors);
            low[at] = _mm256_add_epi32(low[at], lows);
            high[at] = _mm256_add_epi32(high[at], highs);
        }
    }
    for (int at = 0; at < vectors; at++) {
        /* `low` holds the units 0 to 3 and 8 to 11, and `high` the others. */
        __m256i *out = (__m256i *)sums + 2 * at;
        __m256i front = _mm256_permute2x128_si256(low[at], high[at], 0x20);
        __m256i back = _mm256_permute2x128_si256(low[at], high[at], 0x31);
        _mm256_storeu_si256(out, _mm256_add_epi32(_mm256_loadu_si256(out), front));
        _mm256_storeu_si256(out + 1, _mm256_add_epi32(_mm256_loadu_si256(out + 1), back));
    }
}

/* Does as `add_entries` for as many units as fill whole blocks, and returns that number. */
AVX2 static Py_ssize_t add_blocks(uint32_t *sums, Layer layer, const int64_t *entries,
                                  Py_ssize_t count) {
    Py_ssize_t done = 0;
    for (; done + 64 <= layer.width; done += 64, layer.weights += 64)
        add_block(sums + done, layer, entries, count, 4);
    for (; done + 32 <= layer.width; done += 32, layer.weights += 32)
        add_block(sums + done, layer, entries, count, 2);
    return done;
}
#endif

/* Adds to `sums` the row of each entry, times its value. */
static void add_entries(uint32_t *__restrict sums, Layer layer, const int64_t *entries,
                        Py_ssize_t count) {
    Py_ssize_t done = 0;
#ifdef AVX2
    if (__builtin_cpu_supports("avx2"))
        done = add_blocks(sums, layer, entries, count);
#endif
    for (Py_ssize_t index = 0; done < layer.width && index < count; index++) {
        const int16_t *weights = row_of(layer, entries[index]);
        for (Py_ssize_t unit = done; unit < layer.width; unit++)
            sums[unit] += (uint32_t)(weights[unit] * (int16_t)entries[index]);
    }
}

/* Returns whether there is a row for each of the entries, among so many `rows`. */
VECTORISED static int have_rows(const int64_t *entries, Py_ssize_t count, Py_ssize_t rows) {
    uint64_t signs = 0, last = ((uint64_t)rows << VALUE_BITS) - 1;
    for (Py_ssize_t index = 0; index < count; index++)
        signs |= (uint64_t)entries[index] | (last - (uint64_t)entries[index]);
    return signs >> 63 == 0;
}

/* Sets `sums` to the layer's biases, and adds the entries, which count from its second row. */
VECTORISED static void apply_layer(uint32_t *sums, Layer layer, const int64_t *entries,
                                   Py_ssize_t count) {
    for (Py_ssize_t unit = 0; unit < layer.width; unit++)
        sums[unit] = (uint32_t)(layer.weights[unit] * ONE);
    layer.weights += layer.width;
    add_entries(sums, layer, entries, count);
}

/* Writes an entry for each unit that its sum switches on, and returns how many those are. */
VECTORISED static Py_ssize_t activate(int64_t *entries, const uint32_t *sums, Py_ssize_t width) {
    int32_t all[MOST_UNITS];
    for (int32_t unit = 0; unit < width; unit++)
        all[unit] = unit << VALUE_BITS | clip(sums[unit], 0);
    Py_ssize_t count = 0;
    for (Py_ssize_t unit = 0; unit < width; unit++) {
        entries[count] = all[unit];
        count += (int16_t)all[unit] != 0;
    }
    return count;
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
    int64_t active[MOST_UNITS];

    if (!have_rows(position_entries, position_size, position.rows - 1))
        return 0;
    apply_layer(hidden, position, position_entries, position_size);
    apply_layer(sums, summary, active, activate(active, hidden, position.width));
    apply_layer(outputs, value, active, activate(active, gate + action.width, value.rows - 1));
    for (int output = 0; output < OUTPUTS; output++)
        if (!append(results, (int32_t)outputs[output] >> WEIGHT_BITS))
            return 0;

    int64_t start = 0;
    for (Py_ssize_t index = 0; index < actions; start = ends[index++]) {
        if (ends[index] < start || ends[index] > action_entries->len / 8)
            return 0;
        const int64_t *entries = (const int64_t *)action_entries->buf + start;
        if (!have_rows(entries, ends[index] - start, action.rows))
            return 0;
        memcpy(units, context, action.width * sizeof *units);
        add_entries(units, action, entries, ends[index] - start);
        if (!append(results, sum_gated(units, gate, action.width)))
            return 0;
    }
    return 1;
}

static Layer layer_of(PyObject *bytes, Py_ssize_t width) {
    Py_ssize_t weights = PyBytes_GET_SIZE(bytes) / 2;
    return (Layer){(const int16_t *)PyBytes_AS_STRING(bytes), weights / width, width};
}

static int is_width(Py_ssize_t width) { return 1 <= width && width <= MOST_UNITS; }

static PyObject *evaluate(PyObject *module, PyObject *arguments) {
    PyObject *layers[4];
    Py_ssize_t position_width, action_width, value_width, position_size, actions;
    Py_buffer position_entries, action_entries, ends;
    if (!PyArg_ParseTuple(arguments, "(SSSS)(nnn)y*ny*y*n", &layers[0], &layers[1], &layers[2],
                          &layers[3], &position_width, &action_width, &value_width,
                          &position_entries, &position_size, &action_entries, &ends, &actions))
        return NULL;

    PyObject *results = PyList_New(0);
    int done = results != NULL && is_width(position_width) && is_width(action_width) &&
               is_width(value_width) && position_size <= position_entries.len / 8 &&
               actions <= ends.len / 8;
    if (done) {
        Layer position = layer_of(layers[0], position_width);
        Layer summary = layer_of(layers[1], 2 * action_width + value_width);
        Layer value = layer_of(layers[2], OUTPUTS);
        Layer action = layer_of(layers[3], action_width);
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
