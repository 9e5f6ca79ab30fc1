#!/usr/bin/env bash
# Builds, tests and installs Rukh.
set -euo pipefail

usage() {
    cat <<'TEXT'
Usage: ./install.sh [options]

Builds Rukh in build/<backend>.

  --demo             Then run a verified SDDMM on a generated graph (implies -d)
  --test             Then run the tests (implies -d)
  --skip REGEX       Leave out the CTest tests whose whole names match
  --python           Also build the PyTorch package, and install it with PyTorch in build/python
  -i, --install      Then install
  --prefix DIR       Where to install (default: /usr/local)
  -d, --dependencies First install the missing Debian packages
  --backend NAME     cpu, cuda, hip or simt (default: the GPU that is present, else cpu)
  -a, --architecture LIST
                     GPUs to build for, such as sm_80,sm_90 or gfx942
                     (default: those that are present, else the common ones)
  -c, --clients      Build rocsparse-bench, the samples and the tests (the default)
  --no-clients       Build the library alone
  -g, --debug        Build for a debugger
  --sanitize         Build with ASan and UBSan, in build/<backend>-sanitize
  -DNAME=VALUE       Pass a setting to CMake
TEXT
}

fail() {
    printf '\ninstall.sh: %s\n' "$1" >&2
    exit 1
}

step() {
    printf '\n== %s\n' "$1"
}

backend='' prefix=/usr/local architectures='' skipped='' build_type=Release
clients=ON sanitize=OFF dependencies=false install=false demo=false test=false python=false
cmake_settings=()

# getopt also reads upstream's joined flags, such as -idc.
long=demo,test,skip:,python,install,prefix:,dependencies,backend:,architecture:
long+=,clients,no-clients,debug,sanitize,help
options=$(getopt -n install.sh -o ida:cgD:h -l "$long" -- "$@") || fail 'see ./install.sh --help'
eval set -- "$options"
while true; do
    case $1 in
    --demo) demo=true dependencies=true ;;
    --test) test=true dependencies=true ;;
    --skip) skipped=$2 && shift ;;
    --python) python=true ;;
    -i | --install) install=true ;;
    --prefix) prefix=$(realpath -m -- "${2:-/}") && shift ;;
    -d | --dependencies) dependencies=true ;;
    --backend) backend=$2 && shift ;;
    -a | --architecture) architectures=${2//,/;} && shift ;;
    -c | --clients) clients=ON ;;
    --no-clients) clients=OFF ;;
    -g | --debug) build_type=Debug ;;
    --sanitize) sanitize=ON ;;
    -D) cmake_settings+=("-D$2") && shift ;;
    -h | --help) usage && exit ;;
    --) shift && break ;;
    esac
    shift
done
[[ $# == 0 ]] || fail "unexpected argument '$1'; see ./install.sh --help"
if [[ $clients == OFF ]] && { $demo || $test; }; then
    fail '--demo and --test need the clients; leave out --no-clients'
fi
if [[ $sanitize == ON ]] && $python; then
    fail 'Python cannot load a library that has the sanitizers; leave out --sanitize or --python'
fi

cd "$(dirname "$0")"
packages=(g++ cmake ninja-build libhwy-dev libopenblas0-openmp pkg-config python3)
if [[ $clients == ON ]]; then
    packages+=(gfortran libcli11-dev libfmt-dev libgtest-dev libzip-dev nlohmann-json3-dev
        zlib1g-dev)
fi
export PATH=$PATH:/usr/local/cuda/bin
if [[ -z $backend ]]; then
    backend=cpu
    if nvidia-smi -L &>/dev/null; then
        backend=cuda
    elif [[ -e /dev/kfd ]]; then
        backend=hip
    fi
fi
case $backend in
cpu) ;;
simt) packages+=(libboost-context-dev) ;;
cuda)
    command -v "${CUDACXX:-nvcc}" >/dev/null ||
        fail "the cuda back end needs NVIDIA's CUDA toolkit, 12 or later. Install it and put nvcc on
the PATH, or choose --backend cpu."
    ;;
hip) [[ -d ${ROCM_PATH:-/opt/rocm} ]] || packages+=(hipcc libamdhip64-dev librocprim-dev) ;;
*) fail "there is no back end '$backend'; choose cpu, cuda, hip or simt" ;;
esac
[[ $backend == cpu ]] || packages+=(nlohmann-json3-dev)
[[ -z $architectures || $backend =~ cuda|hip ]] || fail '-a needs --backend cuda or hip'
build=build/$backend
[[ $sanitize == OFF ]] || build+=-sanitize

if $dependencies; then
    scripts/setup/packages "${packages[@]}"
fi

step "Configuring $build"
export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} # Unlike -G, this yields to an existing build.
cmake_settings=(-DRUKH_BACKEND="$backend" -DRUKH_ARCHITECTURES="$architectures" "${cmake_settings[@]}")
cmake -S . -B "$build" -DCMAKE_BUILD_TYPE="$build_type" -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DRUKH_CLIENTS="$clients" -DRUKH_SANITIZE="$sanitize" "${cmake_settings[@]}" ||
    fail "configuring failed. If something is missing, run again with -d, or install what Debian
calls: ${packages[*]}
If $build was made with other tools, delete it."

step Building
targets=(all)
if $demo && ! $test && ! $install; then
    targets=(rocsparse-bench)
fi
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
cmake --build "$build" --parallel "$jobs" --target "${targets[@]}" ||
    fail "the build failed; the first error is above. If a compiler was killed for lack of memory,
set CMAKE_BUILD_PARALLEL_LEVEL=1. After a change of compiler or packages, delete $build."

if $test; then
    step Testing
    # Threads that spin while they wait would hold up the other tests.
    OMP_WAIT_POLICY=passive ctest --test-dir "$build" --parallel "$jobs" --output-on-failure \
        ${skipped:+--exclude-regex "^($skipped)\$"} ||
        fail "tests failed; repeat them with: ctest --test-dir $build --rerun-failed --output-on-failure"
fi

if $python; then
    step 'Installing the PyTorch package in build/python'
    scripts/setup/python ||
        fail 'installing PyTorch failed. It needs Python 3.10 or later, a network and 6 GB.'
    # Python would name its own compiler, which a compiler cache takes for another.
    CXX=${CXX:-c++} CMAKE_BUILD_PARALLEL_LEVEL=$jobs \
        build/python/bin/pip install --disable-pip-version-check . \
        --config-settings={build-dir="$build-wheel",cmake.build-type="$build_type"} \
        "${cmake_settings[@]/#-D/--config-settings=cmake.define.}" ||
        fail "building the package failed; the first error is above"
fi

if $python && $test; then
    step 'Testing the PyTorch package'
    RUKH_BACKEND=$backend build/python/bin/python -m pytest ||
        fail 'tests failed; repeat them with: build/python/bin/python -m pytest --last-failed'
fi

if $install; then
    step "Installing in $prefix"
    cmake --install "$build" ||
        fail "installing failed. Choose a --prefix that you can write, or run: sudo cmake --install $build"
    if [[ $EUID == 0 ]]; then
        ldconfig
    fi
    lib=$(dirname "$(grep -m1 '/librocsparse\.so$' "$build/install_manifest.txt")")
    printf '\nUnless the system searches that folder, build and run your programs after:\n'
    printf '  export PKG_CONFIG_PATH=%q LD_LIBRARY_PATH=%q\n' "$lib/pkgconfig" "$lib"
fi

if $demo; then
    step 'SDDMM on a generated graph, verified against the reference'
    size=(-m 100000)
    [[ $backend != simt ]] || size=(-m 1000 --backend simt)
    "$build/bin/rocsparse-bench" -f sddmm --power-law 16 "${size[@]}" -k 64 \
        --format 2 --order 0 --transposeB T -v 1
fi
