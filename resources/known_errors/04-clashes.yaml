# A package, or a CUDA file, whose version does not suit the installed TensorFlow.
title:
  en: Packages that clash
  zh_CN: 软件包版本冲突
topic: clash
errors:

  - id: tensorflow-absent
    cause: tensorflow-broken
    strength: proof
    patterns:
      - no module named '?tensorflow(?:'|(?![a-z_.]))
    sample: 'ModuleNotFoundError: No module named ''tensorflow'''
    source: https://github.com/ChenyangLEI/deep-video-prior/issues/10
    summary: broken.absent
    fixes: [repair-packages, other-environment, new-environment]

  - id: pytorch-absent
    cause: tensorflow-broken
    framework: pytorch
    strength: proof
    patterns:
      - no module named 'torch'
    sample: 'ModuleNotFoundError: No module named ''torch'''
    source: https://pytorch.org/get-started/locally/
    summary: broken.absent
    fixes: [repair-packages, other-environment, new-environment]

  - id: protobuf-too-old
    cause: tensorflow-broken
    strength: proof
    patterns:
      - cannot import name 'runtime_version' from 'google\.protobuf
      - protobuf gencode/runtime
    sample: 'ImportError: cannot import name ''runtime_version'' from ''google.protobuf'''
    source: https://github.com/krypton-byte/neonize/issues/59
    summary: broken.package
    package: protobuf
    steps:
      - install: protobuf>=5.27
        only: {tensorflow: ['2.18', '99']}
      - step.restart-kernel
    fixes: [repair-packages, other-environment, new-environment]
    can_be_survived: true

  - id: protobuf-lacks-builder
    cause: tensorflow-broken
    strength: proof
    patterns:
      - cannot import name 'builder' from 'google\.protobuf
    sample: 'ImportError: cannot import name ''builder'' from ''google.protobuf.internal'''
    source: https://github.com/Akegarasu/lora-scripts/issues/250
    summary: broken.package
    package: protobuf
    steps:
      - install: protobuf>=3.20,<3.21
        only: {tensorflow: ['1.0', '2.17']}
      - step.restart-kernel
    fixes: [repair-packages, other-environment, new-environment]
    can_be_survived: true

  - id: protobuf-too-new
    cause: tensorflow-broken
    strength: proof
    patterns:
      - descriptors cannot (?:not)? be created directly
    sample: 'TypeError: Descriptors cannot not be created directly.'
    source: https://github.com/rwth-i6/returnn/issues/1209
    summary: broken.package
    package: protobuf
    steps:
      - install: protobuf<3.21
        only: {tensorflow: ['1.0', '2.17']}
      - step.restart-kernel
    fixes: [repair-packages, other-environment, new-environment]
    can_be_survived: true

  - id: numpy-2
    cause: tensorflow-broken
    strength: proof
    patterns:
      - _array_api not found
      - was removed in the numpy 2\.0 release
      - module that was compiled using numpy 1
    sample: 'AttributeError: _ARRAY_API not found'
    source: https://github.com/JuergenFleiss/atrain_core/issues/10
    summary: broken.package
    package: numpy
    steps:
      - install: numpy<2
        only: {python: ['3.5', '3.12']}
      - step.restart-kernel
      - step.numpy-2-packages
    fixes: [repair-packages, other-environment, new-environment]
    can_be_survived: true

  - id: numpy-too-old
    cause: tensorflow-broken
    strength: proof
    patterns:
      - module compiled against api version
    sample: 'RuntimeError: module compiled against API version 0xe but this version of numpy is 0xd'
    source: https://github.com/trailbehind/DeepOSM/issues/2
    summary: broken.package
    package: numpy
    steps:
      - upgrade: numpy<2
        only: {python: ['3.5', '3.12'], tensorflow: ['2.7', '99']}
      - step.restart-kernel
    fixes: [repair-packages, other-environment, new-environment]
    can_be_survived: true

  - id: numpy-symbolic-tensor
    cause: tensorflow-broken
    strength: proof
    patterns:
      - cannot convert a symbolic (?:tf\.)?tensor \([^)]{0,80}strided_slice
    sample: 'NotImplementedError: Cannot convert a symbolic Tensor (strided_slice:0) to a numpy array'
    source: https://github.com/ybkscht/EfficientPose/issues/17
    summary: broken.package
    package: numpy
    steps:
      - install: numpy<1.20
        only: {python: ['3.5', '3.9']}
      - step.newer-tensorflow-for-numpy
      - step.restart-kernel
    fixes: [repair-packages, other-environment, new-environment]
    can_be_survived: true

  - id: numpy-removed-alias
    cause: tensorflow-broken
    strength: proof
    patterns:
      - module 'numpy' has no attribute '(?:object|bool|typedict)'
    sample: 'AttributeError: module ''numpy'' has no attribute ''object'''
    source: https://github.com/zai-org/GLM-130B/issues/72
    summary: broken.package
    package: numpy
    steps:
      - install: numpy<1.24
        only: {python: ['3.5', '3.11'], tensorflow: ['1.0', '2.17']}
      - step.numpy-builtin
      - step.restart-kernel
    fixes: [update-code, repair-packages, other-environment, new-environment]
    can_be_survived: true

  - id: numpy-binary
    cause: tensorflow-broken
    strength: proof
    patterns:
      - numpy\.(?:core\.)?(?:_multiarray_umath|multiarray|umath) failed to import
      - numpy\.dtype size changed, may indicate binary incompatibility\. expected
    sample: 'ImportError: numpy.core.multiarray failed to import'
    source: https://github.com/tensorflow/tensorflow/issues/559
    summary: broken.package
    package: numpy
    steps:
      - install: numpy<2
        only: {python: ['3.5', '3.12']}
      - step.newer-numpy
      - step.restart-kernel
    fixes: [repair-packages, other-environment, new-environment]
    can_be_survived: true

  - id: keras-3-over-tensorflow-2
    cause: tensorflow-broken
    strength: proof
    patterns:
      - no module named 'keras\.api\._v[12]'
      - cannot import name '_v2' from 'keras\.api
    sample: 'ModuleNotFoundError: No module named ''keras.api._v2'''
    source: https://discuss.ai.google.dev/t/keras-newsletter-december-1-2023/28008
    summary: broken.package
    package: keras
    steps:
      - install: keras>=2,<3
        only: {tensorflow: ['1.0', '2.15']}
      - step.restart-kernel
    fixes: [repair-packages, other-environment, new-environment]
    can_be_survived: true

  - id: h5py-3
    cause: tensorflow-broken
    patterns:
      - '''str'' object has no attribute ''decode'''
    needs:
      - hdf5
      - saving\.py
      - load_(?:model|weights)
    is_known_alone: true
    sample: |-
      in load_model_from_hdf5
      AttributeError: 'str' object has no attribute 'decode'
    source: https://github.com/TonyZ1Min/yolo-for-k210/issues/7
    summary: broken.package
    package: h5py
    steps:
      - install: h5py<3
        only: {python: ['3.5', '3.8'], tensorflow: ['1.0', '2.4']}
      - step.restart-kernel
    fixes: [repair-packages, other-environment, new-environment]
    can_be_survived: true

  - id: cuda-symbol-missing
    cause: library-mismatch
    patterns:
      - 'undefined symbol: (?:cublas|cuda|cusparse|cusolver|__nvjitlink|nccl|free_gemm)'
      # Every cuDNN has cudnnCreate, so where that is undefined none was loaded.
      - 'undefined symbol: cudnn(?!create(?![a-z]{3,20}descriptor))'
      - 'libcu[a-z_]{2,20}\.so[.\d]{0,9}: undefined symbol'
      - version `?libcu[a-z]{2,12}\.so[.\d]{0,9}'? not found
      - symbol cu(?:blas|dnn)[a-z_\d]{1,50},? version libcu
      - cudnn_status_(?:version_mismatch|sublibrary_version_mismatch)
      - could not load (?:symbol|library) cu[a-z_\d]{1,70}\.dll\. error code (?:127|193)
      - winerror (?:127|193)\].{0,300}?[/\\]cu[a-z_\d]{2,36}\.dll
      - could not find cudnn(?!createin)[a-z_\d]{1,60} in cudnn dso
    sample: 'OSError: libcusparse.so.12: undefined symbol: cusparseSetStream'
    source: https://github.com/pytorch/pytorch/issues/111469
    summary: mismatch.plain
    fixes: [library-path, other-environment, new-environment]
