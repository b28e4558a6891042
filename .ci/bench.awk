# Turns the output of go test -bench into one Markdown table. X/ours and
# X/baseline share a row, as do the metrics ns/op and baseline-ns/op; any other
# metric goes in the last column.

function duration(ns) {
	if (ns == "") return ""
	if (ns < 1e3) return sprintf("%.3g ns", ns)
	if (ns < 999.5e3) return sprintf("%.3g µs", ns / 1e3)
	if (ns < 999.5e6) return sprintf("%.3g ms", ns / 1e6)
	return sprintf("%.3g s", ns / 1e9)
}

$1 == "pkg:" { package = $2; sub(/.*\//, "", package) }

/^Benchmark/ && NF >= 4 {
	name = $1
	sub(/^Benchmark(Suite)?/, "", name)
	sub(/-[0-9]+$/, "", name)
	side = sub(/\/baseline$/, "", name) ? "baseline" : "ours"
	sub(/\/ours$/, "", name)
	name = package ": " name
	if (!(name in seen)) { seen[name] = 1; order[++rows] = name }
	for (i = 3; i < NF; i += 2) {
		if ($(i + 1) == "ns/op") time[name, side] = $i
		else if ($(i + 1) == "baseline-ns/op") time[name, "baseline"] = $i
		else if ($(i + 1) !~ /^(B|allocs)\/op$/) {
			unit = $(i + 1)
			gsub(/-/, " ", unit)
			also[name] = also[name] (also[name] == "" ? "" : "; ") (side == "baseline" ? "baseline " : "") ($i + 0) " " unit
		}
	}
}

END {
	print "| Benchmark | Ours | Baseline | Baseline ÷ ours | Also |"
	print "| --- | ---: | ---: | ---: | --- |"
	for (r = 1; r <= rows; r++) {
		name = order[r]; ours = time[name, "ours"]; baseline = time[name, "baseline"]; ratio = ""
		if (ours && baseline) ratio = sprintf(baseline / ours < 100 ? "%.3g×" : "%.0f×", baseline / ours)
		printf "| %s | %s | %s | %s | %s |\n", name, duration(ours), duration(baseline), ratio, also[name]
	}
}
