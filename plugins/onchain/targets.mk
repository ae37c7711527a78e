# Targets of the on-chain plugin. All but the first need Node.
.PHONY: devnet contracts viewer check-onchain

VIEWER := plugins/onchain/viewer
BINDINGS := cd contracts && go run ./generate
BUNDLE := cd $(VIEWER) && npm run --silent bundle

devnet: ## Run a local 0G network
	@go run ./plugins/onchain/cmd/z0g-devnet

contracts: contracts/node_modules ## Rebuild the contracts' Go bindings
	$(BINDINGS) > bindings.go.new && mv bindings.go.new bindings.go

viewer: $(VIEWER)/node_modules ## Rebuild the viewer's script
	$(BUNDLE) -- --outfile=dist/viewer.js

check-onchain: contracts/node_modules $(VIEWER)/node_modules ## Type-check the viewer, and check that what is committed matches its source
	cd $(VIEWER) && npm run --silent check
	$(BUNDLE) | cmp - dist/viewer.js || { echo "run: make viewer"; exit 1; }
	$(BINDINGS) | cmp - bindings.go || { echo "run: make contracts"; exit 1; }
