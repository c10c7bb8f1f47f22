package objects

// The costs of edits to a misspelt name. A change of case is the likeliest slip.
const (
	editCost = 2
	caseCost = 1
	// maxCandidates keeps the search from delaying an error.
	maxCandidates = 750
)

// Suggest returns the candidate that name is most probably a misspelling of, or "".
func Suggest(name string, candidates []string) string {
	if len(candidates) > maxCandidates {
		return ""
	}
	best, bestCost := "", 0
	for _, c := range candidates {
		// At most about a third of the characters may differ.
		limit := (len(name) + len(c) + 3) * editCost / 6
		if cost := editDistance(name, c); cost > 0 && cost <= limit && (best == "" || cost < bestCost) {
			best, bestCost = c, cost
		}
	}
	return best
}

// editDistance is Levenshtein's distance, computed a row at a time.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j * editCost
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] += editCost
		for j := range len(b) {
			replace := editCost
			if a[i] == b[j] {
				replace = 0
			} else if lower := a[i] | 0x20; lower == b[j]|0x20 && 'a' <= lower && lower <= 'z' {
				replace = caseCost
			}
			diagonal, row[j+1] = row[j+1], min(diagonal+replace, row[j]+editCost, row[j+1]+editCost)
		}
	}
	return row[len(b)]
}
