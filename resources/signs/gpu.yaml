# Failures of the maths libraries, the memory, the card and its driver.
# logs/patterns.py says how patterns match.

# cuBLAS and cuDNN.
blas-failed:
  - blas [sxdh]?gem[mv](?:batched|stridedbatched)? launch failed
  - without blas support
  - no blas support
  - failed to initialize blas support

shape:
  - [launchfailed, 'm=(\d{1,10}), n=(\d{1,10}), k=(\d{1,10})']

blas-handle:
  - 'failed to create cublas(?:lt)? handle: [*`_]{0,6}(?:cublas_status_|the )?(alloc_failed|not_initialized|resource allocation failed|library was not initialized|)'
  - cublas_status_(alloc_failed|not_initialized)

blas-routine:
  - cublas_status_(execution_failed|internal_error|not_supported|invalid_value|arch_mismatch|mapping_error)
  - cublas error \[(?:op:|\[)  # all that TensorFlow 2.10 says

dnn-handle:
  - '{CUDNN_HANDLE}(alloc_failed|internal_error|not_initialized)'
  - 'cudnn error: cudnn_status_(alloc_failed|internal_error|not_initialized)'
  - cudnn_status_(alloc_failed|not_initialized)

free-at-handle:
  - 'memory usage: (\d{1,13}) bytes free'

dnn-routine:
  - cudnn_status_(execution_failed|mapping_error|arch_mismatch)
  - cudnn_status_success \([678] vs  # the same three, by number

dnn-failed:
  - failed to get convolution algorithm
  - dnn library is not found
  - dnn library initialization failed
  - no dnn in stream executor
  - no dnn support for stream
  - fail to find the dnn implementation
  - no algorithm worked
  - cudnn launch failure
  - unable to find a valid cudnn algorithm
  - 'check failed: stream-parent\(\)-getconvolve'
  - could not find cudnncreate in

rnn-failed:
  - failed to call (?:then|do)rnn(?:forward|backward)

rnn-node:
  - node:? [a-z_/\d]{0,120}cudnnrnn
  - \[op:cudnnrnn

solver-handle:
  - cusolverdncreate\(
  - failed to create cusolverdn
  - cusolver (?:internal error|has not been initialized)
  - failed to make cufft batched plan

cudnn-mismatch:
  - 'loaded runtime cudnn library: (\d{1,5}(?:\.\d{1,2}){0,2}).{0,40}? but source was compiled with:? (\d{1,5}(?:\.\d{1,2}){0,2})'
  - cudnn version incompatibility
  - cudnn version mismatch

# Memory.
tensor-oom:
  - 'oom when allocating tensor (?:with|of) shape \[([\d,]{0,80})\](?: and type (half|bfloat16|double|u?int(?:8|16|32|64)|bool|complex(?:64|128)))?'
  - cuda out of memory
  - out of memory while trying to allocate
  - resourceexhaustederror
  - 'resource_exhausted: (?:out of memory|failed to allocate)'
  - dst tensor is not initialized
  - 'failed to query event: cuda_error_out_of_memory'
  - ran out of memory trying to allocate [\d.]{1,9}[kmg]i?b \(rounded to

data-not-copied:
  - 'in order to run _eagerconst: dst tensor is not initialized'

host-oom:
  - by allocator (?:cpu|mklcpu)
  - [memoryerror, '(?<!outof)memoryerror']
  - std::bad_alloc
  - paging file is too small
  - of (?:free)? system memory\..{0,300}?(?:killed|exit code 137)

torch-memory:
  - total capaci?ty.{0,3}?{SIZE} of which (?:{SIZE}|0 bytes) is free.{0,400}?memory {SIZE} is allocated
  - [totalcapacity, '{SIZE} total capacity; (){SIZE} already allocated']

allocator-limit:
  - 'limit: (\d{1,13}) inuse'

allocation-refused:
  - failed to allocate [\d.]{1,9}[kmg]i?b? \(\d{1,14} bytes\).{0,60}?cuda_error_out_of_memory

context-oom:
  - 'cudeviceprimaryctxretain: cuda_error_out_of_memory'
  - 'cuctxcreate: cuda_error_out_of_memory'
  - 'cuinit: cuda_error_out_of_memory'
  - 'implicit initialization on gpu:\d{1,2} failed\. status: out of memory'
  - 'cudasetdevice\(\) on gpu:\d{1,2} failed\. status: out of memory'
  - failed initializing streamexecutor .{0,120}?out_of_memory
  - devices are busy or unavailable
  - device\(s\) is/are busy or unavailable
  - cuda_error_device_unavailable
  - 'cuda error: out of memory'

# The card against the build.
below-minimum:
  - minimum required cuda capability is {CAPABILITY}
  - pytorch no longer supports this gpu because it is too old

no-kernel:
  - no kernel image is available
  - device kernel image is invalid
  - cuda_error_no_binary_for_gpu
  - invalid device function

torch-architecture:
  - with cuda capability sm_(\d{2,3}) is not compatible .{0,160}? capabilities ((?:sm_\d{2,3}a?){1,20})

unknown-architecture:
  - cuda_error_invalid_ptx
  - culaunchkernel\(.{0,200}?cuda_error_invalid_handle
  - value '?sm_\d{2,3}a?'? is not defined for option
  - does not support target '?sm_
  - unknown compute capability \(

compiling:
  - was not built with cuda kernel binaries compatible with compute capability {CAPABILITY}

launch-timeout:
  - cuda_error_launch_timeout
  - the launch timed out and was terminated

launch-fault:
  - cuda_error_(?:launch_failed|illegal_address|illegal_instruction|misaligned_address)
  - unspecified launch failure
  - 'failed to query event: cuda_error_unknown'
  - illegal memory access
  - 'unexpected event status: 1'

card-lost:
  - gpu is lost
  - fallen off the bus
  - cuda_error_ecc_uncorrectable
  - uncorrectable ecc error
  - unable to determine the device handle for gpu

# The driver.
driver-insufficient:
  - driver version is insufficient
  - cudaerrorinsufficientdriver
  - cuda_error_insufficient_driver
  - 'unsatisfied condition: cuda'
  - nvidia driver on your system is too old
  - cuda_error_unsupported_ptx_version
  - ptx was compiled with an unsupported toolchain

driver-suspected:
  - possibly insufficient driver version

driver-mismatch:
  - driver/library version mismatch
  - does not match dso version
  - cuda_error_system_driver_mismatch
  - cuda_error_compat_not_supported_on_device
  - unsupported display driver / cuda driver combination
  - forward compatibility was attempted

driver-unresponsive:
  - 'cuinit: .{0,60}?cuda_error_(?:unknown|not_initialized|system_not_ready|invalid_device|not_found)'
  - 'cuinit: .{0,60}?unknown error \((?!303|-1|34)'
  - couldn't communicate with the nvidia driver
  - cuda unknown error
  - 'failed to initialize nvml: unknown error'
  - 'cudagetdevice\(\) failed\. status: initialization error'

driver-absent:
  - kernel driver does not appear to be running
  - no nvidia gpu device is present
  - 'cuinit: .{0,60}?unknown error \((?:303|-1|34)\)'
  - found no nvidia driver
  - unable to find libcuda\.so dso

no-device:
  - cuda_error_no_device
  - no cuda-capable device is detected
  - no cuda gpus are available

driver-agrees:
  - kernel version seems to match dso

visible-devices:
  - cuda_visible_devices (?:['\"]\])? (?:=|is set to) (?:['\"]([^'\"]{0,50})['\"]|(-1|/gpu:\d|\d(?:,\d){0,7}))
  - cuda_visible_devices is set to an empty string()

device-refused:
  - explicitly assigned to ([/a-z:\d_]{0,60}?gpu:\d{1,2}) but available devices are \[(.{0,700}?)\]
  - 'could not satisfy explicit device specification ''([/a-z:\d_]{0,60}?gpu:\d{1,2})'' because no devices matching .{0,80}?available devices: ((?:/[/a-z:\d_]{0,60}?pu:\d,?){0,12})'
  - 'multi_gpu_model` with .{0,200}?(gpu:\d{1,2})''\]\. however this machine only has: \[(.{0,400}?)\]'
