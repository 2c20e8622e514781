"""The computer's own memory runs out."""

from gemmgui.model.finding import Strength
from gemmgui.model.ids import Cause, FixId
from gemmgui.model.known_error import KnownError

ERRORS = (
    KnownError(
        id="windows-page-file-too-small",
        cause=Cause.OUT_OF_MEMORY,
        patterns=("paging file is too small", "winerror 1455", "页面文件太小", "error code 1455"),
        sample="ImportError: DLL load failed: The paging file is too small for this operation to complete.",
        summary="ram.windows-page-file-too-small",
        is_of_host_memory=True,
        steps=(
            "step.windows-page-file-too-small-1",
            "step.windows-page-file-too-small-2",
            "step.windows-page-file-too-small-3",
        ),
        source="https://github.com/iperov/DeepFaceLab/issues/5249",
    ),
    KnownError(
        id="numpy-array-too-big",
        cause=Cause.OUT_OF_MEMORY,
        patterns=(r"unable to allocate (?:[\d.]{1,9} (?:[kmgtpe]ib|bytes) for an )?array with shape",),
        sample=(
            "MemoryError: Unable to allocate 6.41 GiB for an array with shape (35019, 16384, 3) and "
            "data type float64"
        ),
        summary="ram.numpy-array-too-big",
        is_of_host_memory=True,
        steps=("step.read-in-batches", "step.numpy-array-too-big-2", "step.numpy-array-too-big-3"),
        source="https://github.com/czq142857/IM-NET/issues/4",
    ),
    KnownError(
        id="shuffle-buffer-fills-memory",
        cause=Cause.OUT_OF_MEMORY,
        patterns=("filling up shuffle buffer .{0,400}?(?:killed|exit code 137|bad_alloc|session crashed)",),
        sample="Filling up shuffle buffer (this may take a while): 1858 of 2048\nKilled",
        summary="ram.shuffle-buffer-fills-memory",
        is_of_host_memory=True,
        steps=("step.shuffle-buffer-fills-memory-1", "step.shuffle-buffer-fills-memory-2", "step.more-ram"),
        source="https://github.com/jkjung-avt/hand-detection-tutorial/issues/28",
    ),
    KnownError(
        id="pinned-host-memory",
        cause=Cause.OUT_OF_MEMORY,
        strength=Strength.WEAK,
        patterns=(
            "could not allocate pinned host memory",
            r"failed to alloc \d{1,14} bytes on host: cuda_error_out_of_memory",
        ),
        sample="could not allocate pinned host memory of size: 415990272",
        summary="ram.pinned-host-memory",
        is_of_host_memory=True,
        steps=("step.pinned-host-memory-1", "step.growth-variable", "step.more-ram"),
        fixes=(FixId.SMALLER_BATCH, FixId.MEMORY_GROWTH),
        source="https://github.com/rishizek/tensorflow-deeplab-v3-plus/issues/8",
    ),
    KnownError(
        id="too-many-threads",
        cause=Cause.OUT_OF_MEMORY,
        patterns=(
            r"creation via pthread_create\(\) failed",
            "blas_thread_init: pthread_create",
            "libgomp: thread creation failed",
            "runtimeerror: can't start new thread",
        ),
        sample="Check failed: ret == 0 (11 vs. 0)Thread creation via pthread_create() failed.",
        summary="ram.too-many-threads",
        is_of_host_memory=True,
        steps=("step.too-many-threads-1", "step.more-ram", "step.too-many-threads-3"),
        source="https://github.com/tensorflow/tensorflow/issues/41532",
    ),
    KnownError(
        id="online-notebook-out-of-ram",
        cause=Cause.OUT_OF_MEMORY,
        strength=Strength.FAIR,
        patterns=(
            "crashed after using all available ram",
            "notebook tried to allocate more memory than is available",
        ),
        sample="Your session crashed after using all available RAM.",
        summary="ram.online-notebook-out-of-ram",
        is_of_host_memory=True,
        steps=(
            "step.read-in-batches",
            "step.online-notebook-out-of-ram-2",
            "step.online-notebook-out-of-ram-3",
        ),
        source="https://github.com/googlecolab/colabtools/issues/1272",
    ),
    KnownError(
        id="computer-out-of-memory",
        cause=Cause.OUT_OF_MEMORY,
        strength=Strength.FAIR,
        patterns=(
            "std::bad_alloc",
            ("memoryerror", "(?<!outof)(?<!out_of_)(?<!except)memoryerror"),
            "by allocator (?:cpu|mklcpu)",
            "exit code:? 137",
            "signal 9: sigkill",
            ("oomkill", "oom[-_]?kill"),
            r"system memory\..{0,300}?killed",
            ("killed", r"(?:zsh:|\d) killed (?:python|:9)"),
            "killed(?![^?])",
            r"errno 12\] cannot allocate memory",
            "已杀死",
        ),
        sample="Process finished with exit code 137 (interrupted by signal 9: SIGKILL)",
        summary="ram.computer-out-of-memory",
        is_of_host_memory=True,
        steps=("step.smaller-batch", "step.read-in-batches", "step.more-ram"),
        fixes=(FixId.SMALLER_BATCH,),
        source="https://github.com/tensorflow/tensorflow/issues/18736",
    ),
)
