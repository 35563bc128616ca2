package words

var russian = map[string]string{}
