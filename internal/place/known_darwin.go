package place

const userCache = "Library/Caches"
