class scipy_misc:
    """Stands for the image functions of scipy.misc, which SciPy 1.3 removed."""

    import numpy
    from PIL import Image

    @classmethod
    def bytescale(cls, data, cmin=None, cmax=None, high=255, low=0):
        if data.dtype == "uint8":
            return data
        cmin, cmax = data.min() if cmin is None else cmin, data.max() if cmax is None else cmax
        scaled = (data - cmin) * (float(high - low) / ((cmax - cmin) or 1)) + low
        return (scaled.clip(low, high) + 0.5).astype("uint8")

    @classmethod
    def toimage(cls, arr, high=255, low=0, cmin=None, cmax=None, mode=None, channel_axis=None):
        data = cls.numpy.asarray(arr)
        if mode == "F":
            return cls.Image.fromarray(data.astype("float32"))
        if data.ndim == 3:
            axis = data.shape.index(3 if 3 in data.shape else 4) if channel_axis is None else channel_axis
            data = cls.numpy.moveaxis(data, axis, 2)
        return cls.Image.fromarray(cls.bytescale(data, cmin, cmax, high, low))

    @classmethod
    def imread(cls, name, flatten=False, mode=None):
        image = cls.Image.open(name)
        if mode or image.mode == "P":
            image = image.convert(mode or ("RGBA" if "transparency" in image.info else "RGB"))
        return cls.numpy.array(image.convert("F" if flatten else "L" if image.mode == "1" else image.mode))

    @classmethod
    def imsave(cls, name, arr, format=None):
        cls.toimage(arr, channel_axis=2).save(name, format)

    @classmethod
    def imresize(cls, arr, size, interp="bilinear", mode=None):
        image = cls.toimage(arr, mode=mode)
        if cls.numpy.ndim(size) == 0:  # a percentage, or a fraction
            share = size / 100.0 if cls.numpy.issubdtype(type(size), cls.numpy.integer) else size
            size = int(image.size[1] * share), int(image.size[0] * share)
        method = {"nearest": 0, "lanczos": 1, "bilinear": 2, "bicubic": 3, "cubic": 3}[interp]
        return cls.numpy.array(image.resize((size[1], size[0]), method))
