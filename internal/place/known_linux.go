package place

const userCache = ".cache"
