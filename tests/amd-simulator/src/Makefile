#SPDX - License - Identifier : GPL - 3.0 - or -later
#The script `run` calls this from the folder to build in, and sets SOURCE, LLVM and HIP_INCLUDE.
CXXFLAGS = -std=c++20 -O3 -g1 -march=native -fPIC -fvisibility=hidden -Wall -Wextra -Wno-psabi \
           -ffp-contract=off -fno-math-errno -fno-trapping-math -fno-strict-aliasing -fwrapv \
           -D__HIP_PLATFORM_AMD__ -DAMDSIM_LLVM='"$(LLVM)"' -I$(HIP_INCLUDE)
CXXFLAGS += $(if $(filter ON,$(GPULINALG_WERROR)),-Werror)
objects = $(patsubst $(SOURCE)/%.cpp,%.o,$(wildcard $(SOURCE)/*.cpp))

libamdsim.so: $(objects)
	$(CXX) -shared -Wl,-z,defs -o $@.new $^ -ldl -pthread
	mv $@.new $@

%.o: $(SOURCE)/%.cpp $(wildcard $(SOURCE)/*.hpp)
	$(CXX) $(CXXFLAGS) -c -o $@ $<
