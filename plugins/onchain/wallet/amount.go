package wallet

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/params"
)

// Format writes wei as 0G, to at least four significant digits.
func Format(wei *big.Int) string {
	decimals := min(18, max(6, 22-len(wei.String())))
	text := new(big.Rat).SetFrac(wei, big.NewInt(params.Ether)).FloatString(decimals)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".") + " 0G"
}

// ParseAmount reads an amount of 0G, such as "0.1" or "0.1 0G", as wei.
func ParseAmount(text string) (*big.Int, error) {
	amount, ok := new(big.Rat).SetString(strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(text)), " 0G"))
	if !ok || amount.Sign() < 0 {
		return nil, fmt.Errorf("%q is not an amount of 0G: write it like 0.1", text)
	}
	return new(big.Int).Quo(new(big.Int).Mul(amount.Num(), big.NewInt(params.Ether)), amount.Denom()), nil
}
