import asyncio


async def main():
    async with turnfold.open_async_store("sqlite:///matches.db") as store:
        await store.resign(duel, 0)
        async for change in store.follow(duel, 1, since=2):
            assert change.steps[0].result.reason == "Ann resigned"


asyncio.run(main())
