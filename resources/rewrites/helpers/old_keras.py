class old_keras:
    """Stands for Keras' old names for the order of an image's axes."""

    from tensorflow.keras import backend

    @classmethod
    def image_dim_ordering(cls):
        return "th" if cls.backend.image_data_format() == "channels_first" else "tf"

    @classmethod
    def set_image_dim_ordering(cls, dim_ordering):
        cls.backend.set_image_data_format("channels_first" if dim_ordering == "th" else "channels_last")
