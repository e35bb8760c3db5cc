"""A language model in a seat, through any server that speaks OpenAI's chat API.

export OPENAI_BASE_URL=http://localhost:8080/v1 OPENAI_API_KEY=none SIXGUN_MODEL=my-model
sixgun run high-noon --agent law=examples/llm_bot.py --deadline 120
"""

import os

from openai import OpenAI
from openai.types.chat import ChatCompletionMessageParam

from sixgun.agents.text import parse_answer, prompt_for
from sixgun.engine import AgentError, InputError, Option, Request

TRIES = 3
MODEL = os.environ.get("SIXGUN_MODEL", "")
if not MODEL:
    raise RuntimeError("set SIXGUN_MODEL; in a tournament, also give this bot --unconfined")
MOST_TOKENS = int(os.environ.get("SIXGUN_MAX_TOKENS", "1000"))
client = OpenAI()  # It reads OPENAI_BASE_URL and OPENAI_API_KEY.


def decide(request: Request) -> Option:
    messages: list[ChatCompletionMessageParam] = [{"role": "user", "content": prompt_for(request)}]
    for _ in range(TRIES):
        completion = client.chat.completions.create(
            model=MODEL, messages=messages, max_tokens=MOST_TOKENS
        )
        reply = completion.choices[0].message.content or ""
        request.note(reply[-1000:])  # A note holds no more, and the answer comes last.
        try:
            return parse_answer(request, reply)
        except InputError as reason:
            messages.append({"role": "assistant", "content": reply})
            messages.append({"role": "user", "content": str(reason)})
    # A fault plays the default, and is counted, so the model gets no credit that it did not earn.
    problem = f"{MODEL} named no choice in {TRIES} tries"
    if completion.choices[0].finish_reason == "length":
        problem += "; its reply was cut short, so raise SIXGUN_MAX_TOKENS"
    raise AgentError("illegal", problem)
