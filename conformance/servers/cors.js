/** Lets any page use a handler. */
export function withCors(handle) {
  return (request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-headers", "*, authorization");
    response.setHeader("access-control-allow-methods", "*");
    response.setHeader("access-control-expose-headers", "*");
    return request.method === "OPTIONS" ? response.end() : handle(request, response);
  };
}
