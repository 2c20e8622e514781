def as_functions(metrics):
    """Wraps the metrics that are methods, which Keras no longer takes in graph mode."""
    import functools
    import inspect

    def as_function(method):
        return functools.wraps(method)(lambda y_true, y_pred: method(y_true, y_pred))

    return [as_function(each) if inspect.ismethod(each) else each for each in metrics]
