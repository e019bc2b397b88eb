import { randomUUID } from 'node:crypto';

export const uniqueSubject = (topic: string) => `[monitor] ${topic} ${randomUUID().slice(0, 8)}`;

export const ageInSeconds = (timestamp: string) => Math.abs(Date.now() - Date.parse(timestamp)) / 1000;
