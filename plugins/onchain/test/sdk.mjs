// Moves a file with 0G's TypeScript SDK: `upload FILE` prints the root, and `download ROOT FILE` saves it.
import { Indexer, ZgFile } from "@0gfoundation/0g-ts-sdk";
import { JsonRpcProvider, Wallet } from "ethers";

const { ZOG_EVM_RPC, ZOG_STORAGE_INDEXER, ZOG_WALLET_KEY } = process.env;
const [action, first, second] = process.argv.slice(2);
const indexer = new Indexer(ZOG_STORAGE_INDEXER);
console.log = () => {};

if (action === "upload") {
  const wallet = new Wallet(ZOG_WALLET_KEY, new JsonRpcProvider(ZOG_EVM_RPC));
  const [result, error] = await indexer.upload(await ZgFile.fromFilePath(first), ZOG_EVM_RPC, wallet);
  if (error) throw error;
  process.stdout.write(result.rootHash);
} else {
  const error = await indexer.download(first, second, true);
  if (error) throw error;
}
process.exit(0);
