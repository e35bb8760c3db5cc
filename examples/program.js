// A bot that is a program of its own, and needs nothing but Node.js.
//
//     sixgun run high-noon --agent "law=cmd:node program.js"

const readline = require("node:readline");

// The index of an option, and the reason for it.
function decide(request) {
  const { options } = request;
  const attacks = options.filter((option) => option.kind === "attack");
  if (attacks.length > 0) {
    const best = attacks.reduce((one, other) => (other.chance > one.chance ? other : one));
    return [options.indexOf(best), `my best shot, at ${Math.round(100 * best.chance)}%`];
  }
  for (const wanted of ["reload", "move", "shoot"]) {
    const index = options.findIndex((option) => option.kind === wanted);
    if (index >= 0) return [index, `nobody to attack, so I ${wanted}`];
  }
  return [request.default, "the default will do"];
}

// Standard output is for the protocol alone. Debug with console.error.
function send(message) {
  console.log(JSON.stringify(message));
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "hello") {
    send({ type: "ready" });
  } else if (message.type === "request") {
    const [choice, why] = decide(message);
    send({ id: message.id, choice, why });
  }
});
