// Code generated from models/manifest.toml by `make generate`. DO NOT EDIT.

package builtin

// Catalogue lists the default model first.
var Catalogue = []Entry{
	{Name: "en", Language: "English"},
	{Name: "en-large", Language: "English"},
	{Name: "af", Language: "Afrikaans"},
	{Name: "da", Language: "Danish"},
	{Name: "de", Language: "German"},
	{Name: "es", Language: "Spanish"},
	{Name: "fr", Language: "French"},
	{Name: "ga", Language: "Irish"},
	{Name: "gd", Language: "Scottish Gaelic", aliases: []string{"Gaelic"}},
	{Name: "he", Language: "Hebrew"},
	{Name: "is", Language: "Icelandic"},
	{Name: "it", Language: "Italian"},
	{Name: "ja", Language: "Japanese"},
	{Name: "ko", Language: "Korean"},
	{Name: "lv", Language: "Latvian"},
	{Name: "nb", Language: "Norwegian Bokmål", aliases: []string{"Norwegian", "Bokmål", "Bokmaal", "Bokmal", "Norwegian Bokmal", "no"}},
	{Name: "nl", Language: "Dutch"},
	{Name: "nn", Language: "Norwegian Nynorsk", aliases: []string{"Nynorsk"}},
	{Name: "pl", Language: "Polish"},
	{Name: "pt", Language: "Portuguese"},
	{Name: "ro", Language: "Romanian"},
	{Name: "ru", Language: "Russian"},
	{Name: "sr", Language: "Serbian"},
	{Name: "sv", Language: "Swedish"},
	{Name: "th", Language: "Thai"},
	{Name: "tr", Language: "Turkish"},
	{Name: "uk", Language: "Ukrainian"},
	{Name: "vi", Language: "Vietnamese"},
	{Name: "zh", Language: "Simplified Chinese", aliases: []string{"Chinese", "zh-hans"}},
	{Name: "zh-hant", Language: "Traditional Chinese"},
}
