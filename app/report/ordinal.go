package report

import "fmt"

// Ordinal writes 1st, 2nd, 3rd, 11th or 21st.
func Ordinal(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n/10%10 != 1 {
		return fmt.Sprint(n, [...]string{"st", "nd", "rd"}[last-1])
	}
	return fmt.Sprint(n, "th")
}
