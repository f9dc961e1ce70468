#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
umask 022

root=${AUTOGRADER_ROOT:-} # for trying it out in a folder
source=$root/autograder/source
# shellcheck source=engine/course/gradescope/scripts/environment.sh
. "$source/environment.sh"

# The list names the tools of the assignment's other languages, if it has any.
packages=()
[[ ! -f $source/packages.txt ]] || mapfile -t packages <"$source/packages.txt"
if ! command -v g++ >/dev/null || ! command -v patchelf >/dev/null ||
    { ((${#packages[@]} > 0)) && ! dpkg --status "${packages[@]}" >/dev/null 2>&1; }; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends g++ patchelf \
        "${packages[@]}"
fi

# The student's user must reach Bullpen, but not the assignment, so the two are kept apart.
rm -rf "$prefix"
mkdir -p "$(dirname "$prefix")"
cp -R "$source/bullpen" "$prefix"
chmod -R u=rwX,go=rX "$prefix"

# Bullpen was built against newer libraries than this system's, and brought them along. An RPATH,
# unlike a RUNPATH, also serves whatever the program loads later, such as a strategy.
libraries=$prefix/libexec/bullpen/lib
chmod 755 "$libraries/ld.so"
for program in "$prefix/bin/bullpen" "$prefix"/libexec/bullpen/bullpen-* "$libraries/python"; do
    [[ -e $program ]] || continue
    chmod 755 "$program"
    patchelf --set-interpreter "$libraries/ld.so" "$program"
    patchelf --force-rpath --set-rpath "$libraries" "$program"
done

# Packages such as numpy are large, and use much of the standard library. Without this, each process
# that imports one would spend seconds of its CPU time on compiling them. Files that hold mistakes on
# purpose, as examples or tests, don't compile.
if [[ -d $libraries/site-packages ]]; then
    standard=$(echo "$libraries"/python3*)
    PYTHONHOME=/nonexistent PYTHONPATH=$standard:$standard/lib-dynload "$libraries/python" -S \
        -m compileall -qq -x /tests/ "$standard" "$libraries/site-packages" || true
fi

# If strategies can't be played here, the teacher learns it now, rather than a student later. This
# also precompiles the SDK.
cd "$prefix/share/bullpen/starters"
for starter in *; do
    "$prefix/bin/bullpen" check "$starter"
done
