#!/usr/bin/env bash
# One shard of a benchmark for each task of a Slurm job array:
#
#   sbatch --array=1-8 --mem=5G --time=2:00:00 scripts/slurm-array.sh out squares --encoding step,binary
#   ktour report out/shard-*
#
# The first argument is the folder for the shards, and the rest go to `ktour bench`. KTOUR names the program, if it is
# not on the PATH. To repeat only some tasks, give the number of shards too: SHARDS=8 sbatch --array=3,5 ...
#
#SBATCH --job-name=ktour-bench
#SBATCH --ntasks=1
#SBATCH --requeue
set -euo pipefail

fail() {
    echo "error: $1" >&2
    exit 2
}

[[ $# -ge 2 && -n ${SLURM_ARRAY_TASK_ID:-} ]] || fail "usage: sbatch --array=1-N slurm-array.sh DIR SET [FLAG...]"
if [[ -z ${SHARDS:-} ]]; then
    ((SLURM_ARRAY_TASK_MIN == 1 && SLURM_ARRAY_TASK_MAX == SLURM_ARRAY_TASK_COUNT)) ||
        fail "the array must be 1-N, or SHARDS must give the number of shards"
    SHARDS=$SLURM_ARRAY_TASK_COUNT
fi

folder=$1
shift
exec "${KTOUR:-ktour}" bench --output="$folder/shard-$SLURM_ARRAY_TASK_ID" --shard="$SLURM_ARRAY_TASK_ID/$SHARDS" "$@"
