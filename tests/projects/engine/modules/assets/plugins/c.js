// oxlint-disable-next-line no-var, no-unused-vars
var order = ['c'];
