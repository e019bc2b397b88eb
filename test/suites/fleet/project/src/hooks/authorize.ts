import { bearer } from "../lib/oauth";

request.headers.Authorization = await bearer();
