def decide(request):
    attacks = [option for option in request.options if option.kind == "attack"]
    return attacks[0] if attacks else request.default
