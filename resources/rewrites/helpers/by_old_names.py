def by_old_names(model):
    """Its load_weights. Keras up to 2.3 named layers from conv2d_1, and later ones start from conv2d."""
    import re

    import h5py

    def old_name(layer):
        kind, number = re.fullmatch(r"(.*?)(?:_(\d+))?", layer.name).groups()
        is_automatic = kind.replace("_", "") == type(layer).__name__.lower()
        return kind + "_" + str(int(number or 0) + 1) if is_automatic else layer.name

    def rename(layers, names):
        for layer, name in zip(layers, names):
            setattr(layer, "_name" if hasattr(layer, "_name") else "name", name)

    def load_weights(filepath, **keywords):
        with h5py.File(filepath, "r") as file:
            is_old = re.fullmatch(r"(b')?(1|2\.[0-3])\.[\d.]+'?", str(file.attrs.get("keras_version", "1.0")))
        layers = model.layers if is_old else []
        names = [layer.name for layer in layers]
        rename(layers, [old_name(layer) for layer in layers])
        try:
            return model.load_weights(filepath, **keywords)
        finally:
            rename(layers, names)

    return load_weights
