import { webcrypto } from 'node:crypto';
import tls from 'node:tls';

let context: Promise<tls.SecureContext> | undefined;

async function make(): Promise<tls.SecureContext> {
  await import('reflect-metadata');
  const x509 = await import('@peculiar/x509');
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
  const keys = await webcrypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned(
    { name: 'CN=verify-fix scene', keys: keys as CryptoKeyPair, signingAlgorithm: algorithm },
    webcrypto as Crypto,
  );
  const key = x509.PemConverter.encode(await webcrypto.subtle.exportKey('pkcs8', keys.privateKey), 'PRIVATE KEY');
  return tls.createSecureContext({ key, cert: certificate.toString('pem') });
}

/** The proxy's own certificate. Its key lives only in this process, and nothing is asked to trust it. */
export function sceneCertificate(): Promise<tls.SecureContext> {
  context ??= make();
  return context;
}
