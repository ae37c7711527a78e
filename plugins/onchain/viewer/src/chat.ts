// The parts of z0g's events that the viewer shows. docs/sharing.md has the format.

export interface Letter {
  from: string;
  to?: string[];
  chat: { title: string; created: string; events: ChatEvent[] | null };
}

export interface ChatEvent {
  kind: string;
  agent?: string;
  text?: string;
  level?: string;
  attachments?: { name?: string }[];
  reply?: { origin: Origin };
  call?: Call;
  result?: Result;
  change?: Change;
  plan?: { step: string; status: string }[];
  record?: { owner: string; name: string; data?: Evidence };
  end?: { status: string; error?: string };
}

export interface Call {
  id: string;
  name?: string;
  args?: Record<string, unknown> | null;
}

export interface Result {
  call_id: string;
  text: string;
  failed?: boolean;
  denied?: boolean;
}

export interface Change {
  path: string;
  before?: { sha256?: string };
  after?: { sha256?: string };
  diff?: string;
  origin: Origin;
}

export interface Origin {
  harness?: string;
  model?: string;
  provider?: string;
  response_key?: string;
  privacy?: string;
}

export interface Evidence {
  replies?: Record<string, { enclave?: string; signature?: object; exchange?: object }>;
  enclaves?: Record<string, { quote?: string }>;
}
