def decide(request):
    return request.default
