/* Included by setup.py before the C that mypyc writes. Left to guess, the compiler takes the
   raising of errors and the boxing of numbers for the usual path, and lays the code out for it. */

#include <Python.h>

#define RARELY(function) extern __typeof__(function) function __attribute__((cold))

RARELY(PyErr_SetNone);
RARELY(PyErr_SetString);
RARELY(PyErr_Occurred);
RARELY(PyLong_FromLongLong);
RARELY(PyFloat_AsDouble);
RARELY(_Py_Dealloc);

/* Copied into each function that can fail, these would make the smallest one large and slow. */
#define APART __attribute__((cold, noinline))

APART void CPy_AddTraceback(const char *, const char *, int, PyObject *);
APART void CPy_TypeError(const char *, PyObject *);
APART void CPy_TypeErrorTraceback(const char *, const char *, int, PyObject *, const char *,
                                  PyObject *);
APART void CPy_AttributeError(const char *, const char *, const char *, const char *, int,
                              PyObject *);
APART size_t CPyTagged_FromInt64(int64_t);
APART void CPyTagged_IncRef(size_t);
APART void CPyTagged_DecRef(size_t);

/* Over a third of the code only sets up a module, or unpacks the arguments of a call from Python.
   Optimising that in full would double the time of the build. */
#if defined(__GNUC__) && !defined(__clang__)
#define RUNS_ONCE __attribute__((cold, optimize("O0")))
#define UNPACKS_ARGUMENTS __attribute__((optimize("O1")))
#else
#define RUNS_ONCE
#define UNPACKS_ARGUMENTS
#endif
