; The installer's own sentences. NSIS picks the language that Windows is shown in.
LangString Purpose ${LANG_ENGLISH} "Find and fix the cause of TensorFlow's GPU errors"
LangString Purpose ${LANG_SIMPCHINESE} "查找并修复 TensorFlow 的 GPU 错误"

LangString Welcome ${LANG_ENGLISH} "gemmgui finds out why TensorFlow fails on your graphics card, with errors \
    such as “Blas GEMM launch failed”, and helps you fix it.$\r$\n$\r$\nIt is installed for you alone, and \
    needs no administrator rights. Installing it does not change your Python or TensorFlow."
LangString Welcome ${LANG_SIMPCHINESE} "gemmgui 能查明 TensorFlow 在显卡上出错的原因\
    （例如“Blas GEMM launch failed”），并帮助你修复。$\r$\n$\r$\n\
    它只为当前用户安装，不需要管理员权限。安装过程不会改动你的 Python 或 TensorFlow。"

LangString WindowsTooOld ${LANG_ENGLISH} "gemmgui needs 64-bit Windows 10, version 1809 or later."
LangString WindowsTooOld ${LANG_SIMPCHINESE} "gemmgui 需要 64 位的 Windows 10（1809 版）或更高版本。"

LangString StillRunning ${LANG_ENGLISH} "gemmgui is still running. Close it, then choose Retry."
LangString StillRunning ${LANG_SIMPCHINESE} "gemmgui 仍在运行。请先将它关闭，再点击“重试”。"

LangString FixesRemain ${LANG_ENGLISH} "Fixes are still applied to these Python environments:$\n$\n$R0$\n\
    They keep working without gemmgui. To remove them first, choose No, open gemmgui and use Undo.$\n$\n\
    Uninstall now and keep the fixes?"
LangString FixesRemain ${LANG_SIMPCHINESE} "以下 Python 环境中的修复仍在生效：$\n$\n$R0$\n\
    卸载 gemmgui 后，这些修复会继续生效。如果想先撤销，请点击“否”，然后打开 gemmgui 并使用“撤销”。$\n$\n\
    要现在卸载并保留这些修复吗？"
