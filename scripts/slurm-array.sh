#!/usr/bin/env bash
# One shard of a benchmark, a count or a list for each task of a Slurm job array:
#
#   sbatch --array=1-8 --mem=5G --time=2:00:00 scripts/slurm-array.sh out squares --encoding step,binary
#   ktour report out/shard-*
#
#   sbatch --array=1-8 --mem=5G scripts/slurm-array.sh out count 8x9 --closed --memory 4G
#   scripts/slurm-array.sh --total out
#
# The first argument is the folder for the shards. If the second is `count` or `list`, the rest go to that command, and
# otherwise all go to `ktour bench`. KTOUR names the program, if it is not on the PATH. To repeat only some tasks, give
# the number of shards too: SHARDS=8 sbatch --array=3,5 ...
#
# A count or a list writes shard-I.out, and once that is complete, shard-I.done. That file has three lines: the job,
# the number of shards, and the shard's figures. `--total` adds them up, or exits with 3 if a shard is not complete.
#
#SBATCH --job-name=ktour
#SBATCH --ntasks=1
#SBATCH --requeue
set -euo pipefail

fail() {
    echo "error: $1" >&2
    exit "${2:-2}"
}

# Prints the sum of two numbers of any length, nine digits at a time.
add() {
    local a=$1 b=$2 sum='' carry=0 digits
    while [[ -n $a$b ]] || ((carry)); do
        a=000000000$a b=000000000$b
        carry=$((10#${a: -9} + 10#${b: -9} + carry))
        printf -v digits %09d $((carry % 1000000000))
        sum=$digits$sum carry=$((carry / 1000000000))
        a=${a:9:${#a} > 18 ? ${#a} - 18 : 0} b=${b:9:${#b} > 18 ? ${#b} - 18 : 0}
    done
    [[ $sum =~ ^0*(.+)$ ]] && echo "${BASH_REMATCH[1]}"
}

total() {
    local records=("$1"/shard-*.done) record job shards their_job their_shards figures
    local shard tours=0 directed='' missing=()
    [[ -f ${records[0]} ]] || fail "no total: $1 holds no finished shard of a count or a list" 3
    { read -r job && read -r shards; } <"${records[0]}" || fail "${records[0]} is damaged"
    for record in "${records[@]}"; do
        { read -r their_job && read -r their_shards; } <"$record" || fail "$record is damaged"
        [[ $their_job == "$job" && $their_shards == "$shards" && $shards =~ ^[1-9][0-9]*$ ]] ||
            fail "no total: ${records[0]} and $record differ in their command, input, program or number of shards"
    done
    for ((shard = 1; shard <= shards; shard++)); do
        record=$1/shard-$shard.done
        if [[ ! -f $record || ! -f $1/shard-$shard.out ]]; then
            missing+=("$shard")
            continue
        fi
        figures=$(sed -n 3p "$record")
        [[ $figures =~ ^shard\ $shard:\ ([0-9]+)(\ ([0-9]+))?$ ]] || fail "$record is damaged"
        tours=$(add "$tours" "${BASH_REMATCH[1]}")
        [[ -z ${BASH_REMATCH[3]} ]] || directed=$(add "$directed" "${BASH_REMATCH[3]}")
    done
    ((${#missing[@]} == 0)) ||
        fail "no total: these of the $shards shards are missing or failed: $(IFS=, && echo "${missing[*]}")" 3
    echo "$tours tours${directed:+ ($directed directed)} in $shards shards"
}

# What the shards of one job must share: the program, and the arguments with the files that they name. The limits are
# left out, so that a shard that ran out of time or memory can be repeated with more.
describe_job() {
    local argument is_limit=''
    printf 'ktour[%s]' "$(cksum <"$(command -v "$ktour")")"
    for argument in "$@"; do
        case $is_limit$argument in
        --timeout | --memory | --threads) is_limit=value: ;;
        value:* | --timeout=* | --memory=* | --threads=*) is_limit='' ;;
        *)
            printf ' %q' "$argument"
            [[ ! -f $argument ]] || printf '[%s]' "$(cksum <"$argument")"
            ;;
        esac
    done
}

# Runs one shard of `count` or `list`, and records it if it is complete. Exit 1 is a shard with no tour.
count_or_list() {
    local stem=$folder/shard-$SLURM_ARRAY_TASK_ID status=0 argument job figures
    for argument in "$@"; do
        [[ ! $argument =~ ^(--(limit|output|shard)(=|$)|-o) ]] || fail "$argument cannot be given to a job array"
    done
    [[ ! " $* " =~ \ --format[\ =]grid\  ]] || fail "a job array needs a format with one tour a line, not grid"
    mkdir -p "$folder"
    rm -f "$stem.done"
    job=$(describe_job "$@")
    "$ktour" "$@" --shard="$SLURM_ARRAY_TASK_ID/$SHARDS" >"$stem.out" || status=$?
    ((status <= 1)) || exit "$status"
    if [[ $1 == count ]]; then
        figures=$(sed -nE -e 's/^([0-9]+) tour[^(]*\(([0-9]+) directed\).*/\1 \2/p' \
            -e 's/.*"count":"([0-9]+)","directed":"([0-9]+)".*/\1 \2/p' "$stem.out")
        [[ -n $figures ]] || fail "$stem.out holds no count"
    elif ((status == 1)); then
        grep -qE '^no solution: |"status":"none"' "$stem.out" || fail "$stem.out holds no verdict"
        # The verdict goes to the log, so that the shards' files hold only tours.
        cat "$stem.out" >&2
        : >"$stem.out"
        figures=0
    else
        figures=$(($(wc -l <"$stem.out")))
    fi
    printf '%s\n' "$job" "$SHARDS" "shard $SLURM_ARRAY_TASK_ID: $figures" >"$stem.tmp"
    mv "$stem.tmp" "$stem.done"
}

if [[ $# -eq 2 && $1 == --total ]]; then
    total "$2"
    exit
fi

[[ $# -ge 2 && -n ${SLURM_ARRAY_TASK_ID:-} ]] || fail "usage: sbatch --array=1-N slurm-array.sh DIR SET [FLAG...]
       sbatch --array=1-N slurm-array.sh DIR count|list BOARD [FLAG...]
       slurm-array.sh --total DIR"
if [[ -z ${SHARDS:-} ]]; then
    ((SLURM_ARRAY_TASK_MIN == 1 && SLURM_ARRAY_TASK_MAX == SLURM_ARRAY_TASK_COUNT)) ||
        fail "the array must be 1-N, or SHARDS must give the number of shards"
    SHARDS=$SLURM_ARRAY_TASK_COUNT
fi

ktour=${KTOUR:-ktour} folder=$1
shift
case $1 in
count | list) count_or_list "$@" ;;
*) exec "$ktour" bench --output="$folder/shard-$SLURM_ARRAY_TASK_ID" --shard="$SLURM_ARRAY_TASK_ID/$SHARDS" "$@" ;;
esac
