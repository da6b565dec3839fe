package conllu

import "strings"

// Universal returns a relation without its subtypes and case markers: "obl" for "obl:in:loc".
func Universal(relation string) string {
	name, _, _ := strings.Cut(relation, ":")
	return name
}
