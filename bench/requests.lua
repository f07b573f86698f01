-- For wrk: sends the requests of a file in turn. A line is a method, a target and a body.
local requests, sent = {}, 0

function init(arguments)
  for line in io.lines(arguments[1]) do
    local method, target, body = line:match("(.-)\t(.-)\t(.*)")
    requests[#requests + 1] = wrk.format(method, target, nil, body ~= "" and body or nil)
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function done(summary, latency)
  local failed = summary.errors
  print(string.format("result %f %f %d", summary.requests / summary.duration * 1e6,
    latency:percentile(99) / 1e6,
    failed.connect + failed.read + failed.write + failed.status + failed.timeout))
end
