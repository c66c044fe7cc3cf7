#!/usr/bin/env bash
# Where each major refuted lemma or theorem holds, fails and does not apply. The claims' pages show these maps.
# Needs `sparse-limits` on the PATH. An argument selects the ids that contain it.
set -euo pipefail
cd "$(dirname "$0")"
mkdir -p maps
filter=${1:-}

draw_map() {
    if [[ $1 == *"$filter"* ]]; then
        sparse-limits explore "$@" --plot "maps/${1//\//-}.svg" --format csv > /dev/null
    fi
}

# COUNT numbers from FIRST to LAST in equal ratios, with three digits.
list_geometric() {
    awk -v first="$1" -v last="$2" -v count="$3" \
        'BEGIN { for (i = 0; i < count; i++) printf "%s%.3g", i ? "," : "", first * (last / first) ^ (i / (count - 1)) }'
}

draw_map takeuchi/lemma-1 --n 1024 --k 1,2,4,8,16,32,64,128,256 --sigma2 0.02,0.03,...,0.2
draw_map takeuchi/lemma-2 --sigma2 "$(list_geometric 0.4 40 60)" --gamma "$(list_geometric 0.002 0.6 50)"
draw_map takeuchi/lemma-3 --n 2,3,...,32 --alpha 0.02,0.04,...,0.54
draw_map takeuchi/lemma-4 --n 2^16 --k 16 --sigma2 "$(list_geometric 0.4 9 36)" --epsilon 0.02,0.06,...,1.1
draw_map takeuchi/lemma-7 --sigma2 "$(list_geometric 0.1 10 30)" --alpha 0.01,0.03,...,0.55
for id in theorem-1 eq-C.71; do
    draw_map huleihel-merhav/$id --by-step --p 0.1 --signal-variance 1 --rate "$(list_geometric 0.02 2 13)" --snr-db -10,-5,...,60
done
