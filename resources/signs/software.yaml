# Failures of the installation and the user's program, and lines that only look like failures.
# logs/patterns.py says how patterns match.

# Libraries and the installation.
missing:
  - could not (?:load dynamic|dlopen) library '{FOLDER}{LIBRARY}'
  - couldn't open cuda library {LIBRARY}
  - unable to load any of \{{LIBRARY}
  - could not (?:locate|load library|find ') {LIBRARY}
  - could not find the dll\(s\) '{LIBRARY}
  - error loading \"{FOLDER}{LIBRARY}"
  - [cannotopensharedobject, '(lib(?:(?!lib)[a-z_+\-]){1,30}\.so(?:\.\d{1,2}){0,3}): cannot open shared object']

# Windows' code for a file that is absent is 126. Any other means that it was there.
found-but-failed:
  - could not load library {LIBRARY}\. error code (?!126)\d
  - winerror (?!126)\d{1,4}\][^\"]{0,160}?error loading \"{FOLDER}{LIBRARY}
  - 'dlerror: [^:'']{0,200}?{LIBRARY}: (?:undefined symbol|wrong elf|invalid elf|file too short)'

# Most files that are reported missing do not stop the import.
import-lacks-file:
  - 'importerror: (?:could not find ''|lib[a-z_+\-]{1,30}\.so)'

gpu-skipped:
  - cannot dlopen some gpu libraries
  - skipping registering gpu devices
  - cudageterrorstring symbol not found

runtime-absent:
  - could not find cuda drivers on your machine
  - error loading cuda libraries

libdevice:
  - can't find libdevice directory
  - libdevice not found at
  - libdevice is required by this hlo module

compiler-failed:
  - jit compilation failed
  - no candidates could be compiled
  - no ptx compilation provider is available
  - failed to launch ptxas(?!.{0,200}relying on driver)  # with those words, it is a warning

cpu-build:
  - torch not compiled with cuda enabled
  - cuda-enabled jaxlib is not installed
  - gpu support is not available on native windows
  - is_built_with_cuda\(\)\)? :? false
  - built with cuda [:?]? false
  - packages[/\\]tensorflow[-_](?:cpu|intel)
  - tensorflow_(?:cpu|intel)-2\.\d{1,2}\.\d

no-avx:
  - illegal instruction(?!was)
  - compiled to use avx2? instructions, but these aren't available

dll-load:
  - dll load failed

dll-init:
  - initialization routine failed

import-failed:
  - failed to load the native tensorflow runtime
  - tensorflow[/\\]__init__\.py(?:\", line \d{1,4}, in <module| in <module|:\d{1,4}(?![\d:]|,in_))
  - packages[/\\]keras[/\\]__init__\.py(?:\", line \d{1,4},)? in <module
  - no module named '?(?:tensorflow\.python|_pywrap_tensorflow)
  - cannot import name .{1,50}? from '(?:tensorflow\.python|tensorflow\.compat|keras\.src)
  - version `(?:glibc|glibcxx|cxxabi)_[\d.]{1,8}' not found

# The user's own code.
code-error:
  - [error, '((?:value|type|attribute|name|key|index|syntax|indentation|zerodivision|filenotfound|modulenotfound|import|assertion|unicodedecode|permission|unboundlocal|notimplemented)error):']

# These may be the GPU's doing or the program's, so they count only if their words are not the GPU's.
plain-error:
  - [error, '((?:os|io|eof|url|http|runtime|recursion|overflow|directory|fileexists|jsondecode|notfound|unimplemented|invalidargument|failedprecondition|dataloss|outofrange|cv2\.)error):(?!.{0,110}(?:cuda|dnn|blas|gpu|dll|\.so|device|xla|nccl|memory|fft))']
  - [exception, '(exception):(?!.{0,110}(?:cuda|dnn|blas|gpu|dll|\.so|device|xla|nccl|memory|fft))']

data-error:
  - received a label value of
  - 'incompatible shapes:'
  - matrix size-incompatible
  - logits and labels must
  - you must feed a value for placeholder
  - input to reshape is a tensor with
  - indices\[[\d,]{1,30}\] = -?\d{1,12} is not in
  - attempting to use uninitialized value
  - shapes cannot be multiplied
  - device-side assert triggered
  - expected all tensors to be on the same device
  - required broadcastable shapes
  - dimensions of inputs should match
  - not found in checkpoint
  - failed to find any matching files for
  - unknown image file format
  - devices cannot be modified after being initialized

native-abort:
  - [xc, '0xc0000409']
  - exit code (?:-1073740791|3221226505)

other-error:
  - traceback \(most recent call last\)
  - segmentation fault
  - core dumped
  - 'check failed:'
  - exit code -?[1-9]
  - [xc, '\(0xc0000[\da-f]{3}\)']
  - kernel (?:died|appears to have died|crashed)
  - ': f (?:\./)?tensorflow[/\\][a-z_/\\]{1,90}\.(?:cc|h):\d'
  - cuda_error_(?!out_of_memory|.{0,80}skipping this check)

# Alarming, and harmless.
harmless-abort:
  - does not indicate an error and you can ignore this message

harmless-graph:
  - model failed to serialize as json

harmless-numa:
  - numa node read from sysfs
  - could not open file to read numa node
  - could not identify numa

harmless-tensorrt:
  - tf-trt warning
  - libnvinfer

harmless-factory:
  - unable to register cu[a-z]{3,4} factory
  - computation placer already registered

harmless-cpu:
  - onednn custom operations are on
  - your cpu supports instructions that
  - tensorflow binary is optimized
  - wasn't compiled to use (?:sse|avx|fma)

harmless-allocator:
  - this is not a failure

harmless-ptxas:
  - relying on driver to perform ptx compilation

harmless-absl:
  - all log messages before absl::initializelog
