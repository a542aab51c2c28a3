# make demo          the package's operations beside plain Octave
# make check         the tests; TESTS="bist tests/kron" chooses among them
# make check-octave  only the tests that replay Octave's own assertions on the device
# make bench         the benchmark; ARGS=kron chooses rows
# make report        check and bench, written with the machine's details to one file to send us
# make dist          the tarball for pkg install
# make install       pkg install, for the current user
# make clean
#
# The first five install the package under build/, and leave your own packages alone.

OCTAVE ?= octave-cli
REPORT ?= build/gpulinalg-report.txt

version := $(shell sed -n 's/^Version: *//p' DESCRIPTION)
date := $(shell sed -n 's/^Date: *//p' DESCRIPTION)
tarball := build/gpulinalg-$(version).tar.gz
contents := $(wildcard CMakeLists.txt CMakePresets.json COPYING DESCRIPTION INDEX Makefile NEWS \
                       PKG_ADD PKG_DEL README.md cmake doc examples include inst kernels src \
                       bench/ tests tools)
# The folders count too, because removing a file changes only its folder.
installed_sources := $(shell find $(filter-out bench/ examples tests tools,$(contents)))

# Each choice of platform gets its own private installation. With no card, GPU code could not run.
cards := $(wildcard /dev/kfd /dev/nvidiactl /dev/dxg)
private_platform := $(or $(GPULINALG_PLATFORM),$(if $(cards)$(GPULINALG_ARCH),,cpu))
settings := $(private_platform) $(GPULINALG_ARCH) $(if $(GPULINALG_PORTABLE),portable)
PRIVATE ?= build/installed$(shell printf %s '$(addprefix -,$(settings))' | tr -cd 'A-Za-z0-9_-')

# pkg starts a make of its own, on all cores.
octave := env -u MAKEFLAGS -u MAKELEVEL $(OCTAVE) --no-init-file --no-history --quiet
private_octave := GPULINALG_PLATFORM=$(private_platform) GPULINALG_PRIVATE=$(PRIVATE) \
                  OCTAVE_SITE_INITFILE=tools/private.octaverc $(octave)

.PHONY: demo check check-octave bench report dist install clean setup private run
.DELETE_ON_ERROR:

demo: private
	@$(private_octave) tools/show_operations.m

check: private
	@$(private_octave) --path tests --eval 'run_tests $(TESTS)'

check-octave: private
	@GPULINALG_SHARE=1 $(private_octave) --path tests --eval 'run_tests tests/octave/assertions.tst'

bench: private
	@$(private_octave) bench/run.m $(ARGS)

report:
	+@OCTAVE='$(OCTAVE)' tools/report $(REPORT)

# Any Octave command line with the private installation loaded: make run ARGS=examples/NAME.m
run: private
	@$(private_octave) $(ARGS)

dist: $(tarball)
	@sha256sum $<

install: $(tarball) setup
	$(octave) --eval 'pkg install -local $(tarball)'

clean:
	rm -rf build

setup:
	@OCTAVE='$(OCTAVE)' tools/setup

private: $(PRIVATE)/packages

# The same sources give the same bytes, whoever packs them and when.
$(tarball): $(shell find $(contents))
	@mkdir -p build
	@tar --create --use-compress-program 'gzip -n' --file $@.part --format=gnu --sort=name \
	  --owner=0 --group=0 --numeric-owner --mode=u+w,go=u,go-w --mtime='$(date) UTC' \
	  --exclude='*.oct' --exclude=__pycache__ --transform 's,^,gpulinalg-$(version)/,' $(contents)
	@mv $@.part $@
	@echo "Packed $@"

$(PRIVATE)/packages: $(installed_sources) | $(tarball) setup
	@echo "Building and installing in $(PRIVATE), which takes a few minutes"
	@rm -rf $(PRIVATE) && mkdir -p $(PRIVATE)
	@$(private_octave) --eval 'pkg install -local $(tarball)'
