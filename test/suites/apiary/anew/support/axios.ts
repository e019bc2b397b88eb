import axios from 'axios';

export const api = axios.create({ baseURL: process.env.ENVIRONMENT_URL, validateStatus: () => true });
