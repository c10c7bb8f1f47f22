#!/bin/sh
# Records cmd/krait/default.pgo, the CPU profile that guides Go's compiler.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

go build -pgo=off -trimpath -o "$scratch/krait" ./cmd/krait
record() { KRAIT_CPUPROFILE=$(mktemp "$scratch/prof.XXXXXX") "$scratch/krait" "$@" >/dev/null; }

for program in bench/programs/*.py tests/jit/*.py; do
	record "$program"
done
for program in tests/jit/*.py bench/programs/random_forest.py; do
	record -X jit=off "$program"
done
for rows in builtins containers language maths numbers text; do
	record -X jit=off bench/breadth/driver.py time "bench/breadth/$rows.txt" '' 0.01 0 9999
done
go tool pprof -proto "$scratch"/prof.* >cmd/krait/default.pgo
