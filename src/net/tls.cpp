#include "net/tls.hpp"

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include <new>
#include <system_error>

#include "base/text.hpp"

namespace troupe::net {
namespace {

tl::unexpected<Diagnostic> unusable(const std::string& file, std::string_view what) {
  const unsigned long error = ERR_get_error();
  ERR_clear_error();
  const bool is_unreadable = ERR_SYSTEM_ERROR(error);
  return failure({.file = file,
                  .cause = is_unreadable ? "cannot be opened: " + lower_case(std::generic_category().message(
                                                                      ERR_GET_REASON(error)))
                                         : fmt::format("this is not {}, in PEM form", what)});
}

}  // namespace

Tls::Tls(SSL_CTX* context) : context_(context, SSL_CTX_free) {
  if (context == nullptr) throw std::bad_alloc();
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
}

Result<Tls> Tls::for_server(const std::string& certificate_file, const std::string& key_file) {
  Tls tls(SSL_CTX_new(TLS_server_method()));
  SSL_CTX* context = tls.context_.get();
  // OpenSSL would wait for a password on the terminal.
  SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return 0; });
  if (SSL_CTX_use_certificate_chain_file(context, certificate_file.c_str()) != 1)
    return unusable(certificate_file, "a certificate");
  if (SSL_CTX_use_PrivateKey_file(context, key_file.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context) != 1)
    return unusable(key_file, "the certificate's private key, with no password");
  return tls;
}

Result<Tls> Tls::for_client(const std::string& authorities_file) {
  Tls tls(SSL_CTX_new(TLS_client_method()));
  SSL_CTX* context = tls.context_.get();
  SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
  if (authorities_file.empty()) {
    SSL_CTX_set_default_verify_paths(context);
  } else if (SSL_CTX_load_verify_file(context, authorities_file.c_str()) != 1) {
    return unusable(authorities_file, "a certificate");
  }
  return tls;
}

SSL* Tls::new_session(const std::string& host) const {
  std::unique_ptr<SSL, decltype(&SSL_free)> session(SSL_new(context_.get()), SSL_free);
  if (!session) throw std::bad_alloc();
  const bool is_name =
      !host.empty() && X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session.get()), host.c_str()) != 1;
  if (is_name) {
    if (SSL_set1_host(session.get(), host.c_str()) != 1) throw std::bad_alloc();
    SSL_set_tlsext_host_name(session.get(), host.c_str());
  }
  return session.release();
}

std::string Tls::distrust_in(const SSL* session) {
  const long verdict = SSL_get_verify_result(session);
  return verdict == X509_V_OK ? "" : X509_verify_cert_error_string(verdict);
}

}  // namespace troupe::net
