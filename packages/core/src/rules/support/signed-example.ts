// The private key was thrown away. If the example card changes, sign it with a new key and replace both values.

export const EXAMPLE_KEY_SET = {
  keys: [{ kty: "OKP", crv: "Ed25519", kid: "2026-01", x: "NIzC3-o5HfEGmo_3ugxryYVKGIdfSDbYn048KpN69Dc" }],
};

export const GENUINE_SIGNATURE = {
  protected: "eyJhbGciOiJFZERTQSIsInR5cCI6IkpPU0UiLCJraWQiOiIyMDI2LTAxIn0",
  signature: "YR3QhN1btwqLxolV8fPOuJmb0GsRkfmljmGiUYjKAsVpItGKY8JvMQuDAzco83GiliAWdoUzSjgX5N4SQjV2CA",
};
