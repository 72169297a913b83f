#include "web/server/guard.h"

#include <arpa/inet.h>

#include <algorithm>

#include "base/text.h"

namespace morris {
namespace {

/// Without its port, and without the brackets of an IPv6 address.
std::string nameIn(const std::string& host) {
  if (host.starts_with('[')) return host.substr(1, host.find(']') - 1);
  return host.substr(0, host.find(':'));
}

bool isAddress(const std::string& name) {
  in6_addr bytes{};
  return inet_pton(AF_INET, name.c_str(), &bytes) == 1 ||
         inet_pton(AF_INET6, name.c_str(), &bytes) == 1;
}

bool namesLoopback(const std::string& name) {
  return name == "localhost" || name == "::1" || (name.starts_with("127.") && isAddress(name));
}

bool isAt(const std::string& url, const std::string& host) {
  const std::string whole = lowercase(url) + "/";
  return whole.starts_with("http://" + host + "/") || whole.starts_with("https://" + host + "/");
}

}  // namespace

bool Guard::isLoopback() const { return namesLoopback(lowercase(address)); }

std::optional<std::string> Guard::objectionTo(const Caller& caller, bool isForPage) const {
  const std::string host = lowercase(caller.host);
  const std::string name = nameIn(host);
  // Nobody can make an address stand for another.
  const bool isOurs = namesLoopback(name) || name == lowercase(address) ||
                      (!isLoopback() && isAddress(name)) ||
                      std::ranges::count(otherNames, name, lowercase) > 0;
  if (!isOurs) return "this server does not answer to the host name " + quote(name);
  const bool isSentByOthers = (!caller.referer.empty() && !isAt(caller.referer, host)) ||
                              caller.fetchSite == "cross-site" || caller.fetchSite == "same-site";
  if ((!caller.origin.empty() && !isAt(caller.origin, host)) || (isSentByOthers && !isForPage)) {
    return "this server does not answer requests from other sites";
  }
  return std::nullopt;
}

}  // namespace morris
