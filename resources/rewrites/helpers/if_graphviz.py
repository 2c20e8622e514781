def if_graphviz(plot_model):
    """Draws the model only where Graphviz is installed, since the program can do without the picture."""
    import shutil

    if shutil.which("dot"):
        return plot_model
    return lambda *arguments, **keywords: print("The model was not drawn: Graphviz is not installed.")
