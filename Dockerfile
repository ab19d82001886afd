FROM python:3.11-slim

WORKDIR /srv/eigenlens
COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt

COPY app.py ./
COPY .streamlit .streamlit
COPY pages pages
COPY pca_core pca_core
RUN python -m compileall -q .

RUN useradd --create-home --uid 10001 eigenlens
USER 10001

ENV PORT=8501
ENV STREAMLIT_SERVER_ADDRESS=0.0.0.0
ENV STREAMLIT_SERVER_ALLOWED_HOSTS=*
ENV STREAMLIT_SERVER_HEADLESS=true
ENV STREAMLIT_SERVER_MAX_UPLOAD_SIZE=200
ENV STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE=true
ENV EIGENLENS_MAX_CELLS=200000000
ENV EIGENLENS_MAX_UNPACKED_MB=2000
ENV EIGENLENS_MAX_WORKBOOK_MB=1000
ENV EIGENLENS_MAX_WORKBOOK_CELLS=20000000
EXPOSE 8501

HEALTHCHECK --start-period=20s CMD ["python", "-c", "import os, http.client as h; c = h.HTTPConnection('127.0.0.1', int(os.environ['PORT']), timeout=5); base = os.environ.get('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/'); c.request('GET', (base and '/' + base) + '/_stcore/health'); exit(c.getresponse().status != 200)"]
CMD ["sh", "-c", "exec python -m streamlit run app.py --server.port=\"$PORT\""]
