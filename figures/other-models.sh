#!/usr/bin/env bash
# The figures of notebooks-md/three-assumptions.md, with `sparse-limits` from PATH.
# Data that exists is kept: delete a file in data/ to compute it again.
set -euo pipefail
cd "$(dirname "$0")"

# save_rows NAME COMMAND... saves the command's rows as data/NAME.csv.
save_rows() {
    local file=data/$1.csv
    [ -s "$file" ] && return
    mkdir -p "$(dirname "$file")"
    sparse-limits "${@:2}" --format csv > "$file.part"
    mv "$file.part" "$file"
}

# draw_figure NAME OPTION... draws NAME.svg from the files in data/NAME/.
draw_figure() {
    sparse-limits plot "data/$1"/*.csv --out "$1.svg" "${@:2}"
}

simulate=(simulate bernoulli-gaussian --estimator amp --n 400 --trials 40)
error_axes=(--x rate --x-label 'rate R' --y-label 'square error per entry')

model=(--p 0.2 --snr-db 20 --matrix gaussian,orthogonal)
save_rows matrices/MMSE eval mmse "${model[@]}" --rate 0.1,0.12,...,1 --digits 6
save_rows matrices/simulated "${simulate[@]}" "${model[@]}" --rate 0.2,0.35,...,0.95
draw_figure matrices "${error_axes[@]}" --by matrix,file --title 'Gaussian values: p = 0.2, 20 dB. AMP and VAMP at n = 400'

model=(--p 0.2 --snr-db 20 --alphabet 1,-1)
save_rows known-alphabet/Gaussian-values eval mmse --p 0.2 --snr-db 20 --rate 0.2,0.21,...,0.6 --digits 6
save_rows known-alphabet/MMSE eval mmse "${model[@]}" --rate 0.2,0.205,...,0.6 --digits 6
save_rows known-alphabet/AMP eval mmse "${model[@]}" --rate 0.2,0.205,...,0.6 --formula amp --digits 6
save_rows known-alphabet/simulated "${simulate[@]/400/1000}" "${model[@]}" --rate 0.25,0.3,0.35,0.4,0.425,0.45,0.5,0.6
draw_figure known-alphabet "${error_axes[@]}" --by file --title 'Values ±1: p = 0.2, 20 dB, Gaussian matrix' \
    --rename Gaussian-values='MMSE for Gaussian values' --rename simulated='AMP at n = 1000'

model=(--support-exponent='-3*m+3*m^2' --snr-db 20)
save_rows coexistence/dependent eval mmse "${model[@]}" --rate 0.05,0.075,...,1.5 --digits 6
save_rows coexistence/independent eval mmse --p 0.5 --snr-db 20 --rate 0.05,0.075,...,1.5 --digits 6
save_rows coexistence/simulated simulate bernoulli-gaussian --estimator amp --n 200 --trials 400 "${model[@]}" --rate 0.2,0.4,...,1.4
draw_figure coexistence "${error_axes[@]}" --by file --title 'Half of the entries are non-zero on average: 20 dB, Gaussian matrix' \
    --rename dependent='f = −3m + 3m²' --rename independent='p = 1/2' --rename simulated='AMP at n = 200'

phase_axes=(--by file,kind --y-label 'rate R' --y-scale linear --rename amp='message passing' --rename information=MMSE)
for values in Gaussian signs; do
    options=(--digits 6)
    [ "$values" = signs ] && options+=(--alphabet 1,-1)
    save_rows "phases-by-density/$values" eval threshold "${options[@]}" --p 0.05,0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8,0.9,1 --snr-db 50
done
draw_figure phases-by-density "${phase_axes[@]}" --x p --title 'The thresholds at 50 dB, for a Gaussian matrix' \
    --rename Gaussian='Gaussian values' --rename signs='values ±1'

for matrix in gaussian orthogonal; do
    save_rows "phases-by-snr/$matrix" eval threshold --p 1 --alphabet 1,-1 --matrix $matrix --snr-db 6,7,...,16,18,20,...,30 --digits 6
done
draw_figure phases-by-snr "${phase_axes[@]}" --x snr_db --title 'The thresholds for p = 1 and values ±1'
