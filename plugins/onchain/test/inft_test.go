package test

import (
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
)

func TestATokenChangesHands(t *testing.T) {
	alice, bob, eve := threeUsers(t)
	carol := newUser(t, alice.net, 3)
	alice.with("ZOG_ORACLE_URL="+alice.net.Indexer).refused("inft mint", "z0g oracle serve")
	oracle := "ZOG_ORACLE_URL=" + newUser(t, alice.net, 9).serve("oracle", "serve")
	alice.set(oracle)
	bob.set(oracle)
	bob.do("names", "register", "bob")
	opens := func(u *user, token string) bool {
		t.Helper()
		return strings.Contains(u.Run("inft", "show", token).Exits(0).Stdout, topic)
	}

	minted := alice.do("inft", "mint")
	token := minted.text("token")
	equal(t, "alice opening it by id", opens(alice, "1"), true)
	equal(t, "opening it without a wallet", opens(eve.with("ZOG_WALLET_KEY="), token), false)
	eve.refused("inft show "+token+" --import", "no key")
	eve.refused("inft authorize "+token+" "+eve.publicKey(), "only its owner")
	eve.refused("inft show 1", "CONTRACT/ID")
	alice.refused("inft show 7", "no such token")

	for _, verb := range []string{"authorize", "revoke", "authorize"} {
		alice.do("inft", verb, token, carol.publicKey())
		equal(t, "carol opening it after "+verb, opens(carol, token), verb == "authorize")
	}

	alice.with("ZOG_ORACLE_URL="+eve.serve("oracle", "serve")).refused("inft transfer 1 bob", "trusts only")
	alice.do("inft", "transfer", token, "bob")
	alice.do("inft", "revoke", token, bob.address())
	bob.refused("inft accept "+token, "not offered")
	alice.killAfterPaying("inft", "transfer", token, "bob")
	alice.net.Chain.Mine()
	alice.do("inft", "transfer", token, "bob")
	alice.paid(12)
	eve.refused("inft accept "+token, "not offered")
	bob.Run("inft", "accept", token).Exits(1).Says(topic, "opens with your wallet", "--yes")
	root := bob.do("inft", "accept", token).text("root")
	e2e.Lacks(t, root, minted.text("root"))

	fresh := newUser(t, alice.net, 1)
	equal(t, "the owner", fresh.do("inft", "show", token, "--import").text("owner"), bob.address())
	e2e.Contains(t, fresh.continued(), topic)
	for _, other := range []*user{alice, carol, eve} {
		equal(t, "another opening it", opens(other, token), false)
		other.refused("pull "+root, "cannot read them")
	}

	bob.do("inft", "clone", token, carol.publicKey())
	carol.killAfterPaying("inft", "accept", token)
	carol.net.Chain.Mine()
	clone := carol.do("inft", "accept", token).text("token")
	carol.paid(1)
	equal(t, "the clone", clone, strings.TrimSuffix(token, "1")+"2")
	equal(t, "each opening their own", opens(carol, clone) && opens(bob, token) && !opens(bob, clone) && !opens(carol, token), true)
	carol.Run("inft", "show", clone).Says("Sent by:  " + alice.address())
	e2e.Lacks(t, eve.onDisk(), "pelicans")
}
