# pkg install runs this, and CMake does the work. pkg shows only what goes to standard error.
MKOCTFILE ?= mkoctfile
build := ../build/pkg
MAKEFLAGS += --no-print-directory

.PHONY: all
all:
	@command -v cmake >/dev/null || { echo "gpulinalg needs CMake 3.21 or later to build" \
	  "(on Debian and Ubuntu: apt-get install cmake)." >&2; exit 1; }
	cmake -S .. -B $(build) -G "Unix Makefiles" --log-level=NOTICE \
	  -DMKOCTFILE=$(firstword $(MKOCTFILE))
	+cmake --build $(build)
	cp $(build)/__gpulinalg__.oct .
