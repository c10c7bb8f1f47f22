class Pause:
    def __await__(self):
        return (yield "pause")


def drive(coroutine):
    try:
        while True:
            print("loop got", coroutine.send(None))
    except StopIteration as stop:
        print("result", stop.value)
    except Exception as error:
        print(repr(error))


class Manager:
    async def __aenter__(self):
        await Pause()
        return "entered"

    async def __aexit__(self, kind, error, traceback):
        print("exit", kind)
        return True


async def count(n):
    try:
        for i in range(n):
            await Pause()
            print("sent", (yield i))
    finally:
        await Pause()
        print("closed")


async def main():
    async with Manager() as text:
        print(text, [i async for i in count(2)])
        raise KeyError
    numbers = count(5)
    print(await anext(numbers), await numbers.asend("hello"))
    await numbers.aclose()
    return await anext(numbers, "exhausted")


async def awaits(value):
    await value


finished = main()
drive(finished)
drive(finished)
drive(awaits(3))
