import os
import signal

# A shell starts background jobs with Ctrl-C ignored, and the tests that send it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Most tests need a learned bot, not a strong one. Those that do say so.
os.environ["WCSIM_LEARNING"] = "0.01"
