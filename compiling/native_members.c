/* The parts of a compiled class that mypyc can't be asked for, and that Python would make slow.
   engine/native_members.pyi says what each one does. */

#include <Python.h>
#include <structmember.h>

/* Holding numbers */

static PyObject *HELD; /* The name of the attribute that compiling/structs.py gives each record. */

static int is_same(PyObject *kept, PyObject *value) {
    if (!PyFloat_CheckExact(value))
        return PyObject_RichCompareBool(kept, value, Py_EQ) > 0;
    double one = PyFloat_AS_DOUBLE(kept), other = PyFloat_AS_DOUBLE(value);
    return !memcmp(&one, &other, sizeof one); /* `==` is wrong for NaN, and for -0.0. */
}

/* Takes the caller's reference to `value`, and gives an equal object that `held` owns too. */
static PyObject *hold(PyObject *held, void *field, PyObject *value) {
    PyObject *key = PyLong_FromVoidPtr(field);
    PyObject *kept = key ? PyDict_GetItem(held, key) : NULL;
    if (kept && is_same(kept, value))
        Py_SETREF(value, Py_NewRef(kept));
    else if (!key || PyDict_SetItem(held, key, value) < 0)
        Py_CLEAR(value);
    Py_XDECREF(key);
    return value;
}

static PyObject *get_held(PyObject *record, void *compiled_getter) {
    PyObject *value = ((getter)compiled_getter)(record, NULL);
    if (!value || Py_REFCNT(value) > 1)
        return value;
    PyObject *held = PyObject_GetAttr(record, HELD);
    if (!held)
        Py_CLEAR(value);
    else if (PyDict_Check(held))
        value = hold(held, compiled_getter, value);
    Py_XDECREF(held);
    return value;
}

static PyObject *let_hold(PyObject *module, PyObject *arguments) {
    PyGetSetDescrObject *field;
    if (!PyArg_ParseTuple(arguments, "O!", &PyGetSetDescr_Type, &field))
        return NULL;
    PyGetSetDef *access = field->d_getset;
    if (access->get != get_held) {
        access->closure = (void *)access->get; /* mypyc makes no use of the closure. */
        access->get = get_held;
    }
    Py_RETURN_NONE;
}

static PyObject *start_holding(PyObject *module, PyObject *record) {
    PyObject *held = PyObject_GetAttr(record, HELD);
    if (held == Py_None) {
        Py_SETREF(held, PyDict_New());
        if (held && PyObject_GenericSetAttr(record, HELD, held) < 0)
            Py_CLEAR(held);
    }
    return held;
}

/* Giving a class a `__dict__` */

static PyObject *set_dict_property(PyObject *module, PyObject *arguments) {
    PyTypeObject *kind;
    PyObject *property;
    if (!PyArg_ParseTuple(arguments, "O!O", &PyType_Type, &kind, &property))
        return NULL;
    if (PyDict_SetItemString(kind->tp_dict, "__dict__", property) < 0)
        return NULL;
    PyType_Modified(kind);
    Py_RETURN_NONE;
}

/* CompiledFunction. Each lasts as long as its module, so the collector needn't know of it. */

typedef struct {
    PyObject_HEAD
    vectorcallfunc call;
    PyObject *compiled, *retry, *find_source, *weak_references;
} Function;

static PyObject *call(PyObject *self, PyObject *const *values, size_t count, PyObject *names) {
    PyObject *compiled = ((Function *)self)->compiled, *retry = ((Function *)self)->retry;
    if (Py_IS_TYPE(compiled, &PyGetSetDescr_Type) && PyVectorcall_NARGS(count) == 1)
        return PyGetSetDescr_Type.tp_descr_get(compiled, values[0], NULL);
    PyObject *result = PyObject_Vectorcall(compiled, values, count, names);
    if (result || retry == Py_None || !PyErr_ExceptionMatches(PyExc_TypeError))
        return result;

    PyObject *kind, *error, *traceback;
    PyErr_Fetch(&kind, &error, &traceback);
    result = PyObject_Vectorcall(retry, values, count, names);
    if (result == Py_NotImplemented) {
        Py_DECREF(result);
        PyErr_Restore(kind, error, traceback);
        return NULL;
    }
    Py_XDECREF(kind);
    Py_XDECREF(error);
    Py_XDECREF(traceback);
    return result;
}

static PyObject *create(PyTypeObject *kind, PyObject *arguments, PyObject *keywords) {
    PyObject *compiled, *retry = Py_None;
    if (!PyArg_ParseTuple(arguments, "O|O", &compiled, &retry))
        return NULL;
    Function *self = (Function *)kind->tp_alloc(kind, 0);
    if (self) {
        self->call = call;
        self->compiled = Py_NewRef(compiled);
        self->retry = Py_NewRef(retry);
    }
    return (PyObject *)self;
}

static void destroy(Function *self) {
    PyObject_ClearWeakRefs((PyObject *)self);
    Py_XDECREF(self->compiled);
    Py_XDECREF(self->retry);
    Py_XDECREF(self->find_source);
    Py_TYPE(self)->tp_free(self);
}

static PyObject *bind(PyObject *self, PyObject *instance, PyObject *kind) {
    return instance && instance != Py_None ? PyMethod_New(self, instance) : Py_NewRef(self);
}

static PyObject *source_of(Function *self) {
    if (self->find_source)
        return PyObject_CallNoArgs(self->find_source);
    return PyErr_Format(PyExc_AttributeError, "this function has no source yet");
}

static PyObject *get_from_source(Function *self, void *name) {
    PyObject *source = source_of(self);
    PyObject *value = source ? PyObject_GetAttrString(source, name) : NULL;
    Py_XDECREF(source);
    return value;
}

static PyObject *get_class(PyObject *self, void *unused) {
    return Py_NewRef(&PyFunction_Type);
}

static PyObject *get_attribute(Function *self, PyObject *name) {
    PyObject *value = PyObject_GenericGetAttr((PyObject *)self, name);
    if (value || !PyErr_ExceptionMatches(PyExc_AttributeError))
        return value;
    PyErr_Clear();
    const char *text = PyUnicode_AsUTF8(name);
    return text ? get_from_source(self, (void *)text) : NULL;
}

static int set_attribute(Function *self, PyObject *name, PyObject *value) {
    if (!self->find_source)
        return PyObject_GenericSetAttr((PyObject *)self, name, value);
    PyObject *source = source_of(self);
    int status = source ? PyObject_SetAttr(source, name, value) : -1;
    Py_XDECREF(source);
    return status;
}

static PyObject *represent(Function *self) {
    PyObject *source = source_of(self);
    PyObject *text = source ? PyObject_Repr(source) : NULL;
    Py_XDECREF(source);
    return text;
}

static PyObject *reduce_to_name(Function *self, PyObject *unused) {
    return get_from_source(self, "__qualname__");
}

static PyTypeObject FunctionType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "sixgun.engine.native_members.CompiledFunction",
    .tp_basicsize = sizeof(Function),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR,
    .tp_new = create,
    .tp_dealloc = (destructor)destroy,
    .tp_call = PyVectorcall_Call,
    .tp_vectorcall_offset = offsetof(Function, call),
    .tp_weaklistoffset = offsetof(Function, weak_references),
    .tp_descr_get = bind,
    .tp_getattro = (getattrofunc)get_attribute,
    .tp_setattro = (setattrofunc)set_attribute,
    .tp_repr = (reprfunc)represent,
    .tp_members = (PyMemberDef[]){
        {"_find_source", T_OBJECT_EX, offsetof(Function, find_source)},
        {NULL},
    },
    .tp_methods = (PyMethodDef[]){
        {"__reduce__", (PyCFunction)reduce_to_name, METH_NOARGS},
        {NULL},
    },
    /* Every object has these two of its own, and `inspect` goes by both. */
    .tp_getset = (PyGetSetDef[]){
        {"__class__", get_class},
        {"__doc__", (getter)get_from_source, .closure = "__doc__"},
        {NULL},
    },
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "sixgun.engine.native_members",
    .m_size = -1,
    .m_methods = (PyMethodDef[]){
        {"let_hold", let_hold, METH_VARARGS},
        {"start_holding", start_holding, METH_O},
        {"set_dict_property", set_dict_property, METH_VARARGS},
        {NULL},
    },
};

PyMODINIT_FUNC PyInit_native_members(void) {
    HELD = PyUnicode_InternFromString("_held");
    PyObject *module = HELD ? PyModule_Create(&definition) : NULL;
    if (module && PyModule_AddType(module, &FunctionType) < 0)
        Py_CLEAR(module);
    return module;
}
