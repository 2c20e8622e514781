# Keyword arguments that have been renamed, or dropped with no loss of meaning (null).
# A key is a pattern for the called name. A keyword is changed only if the installed function does not name it.
# `python -m tests.tools.list_lost_names` lists the keywords of each year's real packages that no row reaches.

keras.layers.Embedding:
  init: embeddings_initializer
  W_regularizer: embeddings_regularizer
  W_constraint: embeddings_constraint
keras.layers.BatchNormalization:
  beta_init: beta_initializer
  gamma_init: gamma_initializer
keras.layers.PReLU:
  init: alpha_initializer
keras.layers.*Dropout*:
  p: rate
keras.layers.GaussianNoise:
  sigma: stddev
keras.layers.UpSampling1D:
  length: size
keras.layers.*:
  atrous_rate: dilation_rate
  b_constraint: bias_constraint
  b_regularizer: bias_regularizer
  bias: use_bias
  border_mode: padding
  consume_less: null
  dim_ordering: data_format
  dropout_U: recurrent_dropout
  dropout_W: dropout
  filter_length: kernel_size
  init: kernel_initializer
  inner_activation: recurrent_activation
  inner_init: recurrent_initializer
  nb_filter: filters
  output_dim: units
  pool_length: pool_size
  stride: strides
  subsample: strides
  subsample_length: strides
  U_regularizer: recurrent_regularizer
  W_constraint: kernel_constraint
  W_regularizer: kernel_regularizer
keras.Model: &model
  input: inputs
  output: outputs
keras.models.Model: *model
keras.callbacks.ReduceLROnPlateau:
  epsilon: min_delta
keras.callbacks.TensorBoard:
  batch_size: null
  write_grads: null
keras.datasets.load_data:
  nb_words: num_words
keras.preprocessing.Tokenizer:
  nb_words: num_words
keras.preprocessing.ImageDataGenerator:
  dim_ordering: data_format
keras.regularizers.l1:
  l: l1
keras.regularizers.l2:
  l: l2
keras.constraints.*:
  m: max_value
keras.utils.to_categorical:
  nb_classes: num_classes

tensorflow.argm??:
  dimension: axis
tensorflow.concat:
  concat_dim: axis
tensorflow.split:
  num_split: num_or_size_splits
  split_dim: axis
tensorflow.image_summary:
  max_images: max_outputs
tensorflow.batch_matmul:
  adj_x: adjoint_a
  adj_y: adjoint_b
tensorflow.nn.*sigmoid_cross_entropy_with_logits:
  targets: labels

matplotlib.pyplot.hist:
  normed: density
sklearn.preprocessing.OneHotEncoder:
  sparse: sparse_output
pandas.read_excel:
  sheetname: sheet_name
