FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt '/src[postgres,redis,s3]' \
    && rm -r /src \
    && useradd --create-home socialsite \
    && install --directory --owner socialsite --mode 700 /data

USER socialsite
ENV SOCIALSITE_DATA_DIR=/data NUMBA_CACHE_DIR=/data/kernels
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["socialsite"]
CMD ["serve", "--host", "0.0.0.0"]
