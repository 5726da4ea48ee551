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
