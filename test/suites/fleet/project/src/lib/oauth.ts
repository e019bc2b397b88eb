import axios from "axios";

export async function bearer(): Promise<string> {
  const form = new URLSearchParams({
    grant_type: "client_credentials",
    client_id: process.env.FLEET_CLIENT_ID!,
    client_secret: process.env.FLEET_CLIENT_SECRET!,
  });
  const reply = await axios.post(`${process.env.ENVIRONMENT_URL}/oauth/token`, form.toString());
  return `Bearer ${reply.data.access_token}`;
}
